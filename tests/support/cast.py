"""The sheets that the table's tests play with."""

CHISPAS = """Nombre: Chispas Muñoz
Combate 2, Disparo 4, Músculos 2, Reflejos 3, Neuronas 3, Agallas 2, Carisma 2, Empatía 2
Potra 6
Habilidades: Sigilo 2, Conducir (moto) 3
Poderes: Rayos 1
"""
BIGOTES = """Nombre: Bigotes
Combate 4, Disparo 2, Músculos 4, Reflejos 2, Neuronas 1, Agallas 3, Carisma 2, Empatía 2
Potra 4
Habilidades: Sigilo 1, Intimidar 3
"""
GUARDIA = "Nombre: Guardia\nReflejos 2\nSigilo 1\nVigilar 2\nPotra 3\n"

BEGONA = """Nombre: Begoña
FUE 1*, CON 2, DES 2, PRE 3, PER 2, INT 1, SUE 1
Gominolas 9
Habilidades: Atletismo 2*, Pelea 1, Labia 2
Modificadores: Garfio +1
Armas: Sartén +1/x2
"""
INIGO = """Nombre: Íñigo
FUE 3, CON 3, DES 1*, PRE 0, PER 1, INT 1, SUE 0
Gominolas 6
Habilidades: Pelea 3, Esquivar 2
"""
MAYORDOMO = "Nombre: Mayordomo\nFUE 2, CON 2, DES 1, PRE 1, PER 3, INT 2, SUE 0\nPelea 2\nGominolas 5\n"
