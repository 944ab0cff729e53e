"""Fanhunter's commands and kinds of entry. Each kind is declared at the end of the module that writes it."""
