@echo off
rem With no arguments, as from a double click, it serves. With some, it is the potra command.
rem No accents: this file is read in whichever code page the console has.
if not exist "%~dp0python\python.exe" goto zipped
if not "%~1"=="" goto command
title Potra
"%~dp0python\python.exe" -m potra serve --open
if %errorlevel%==0 exit /b 0
pause
exit /b 1

:command
"%~dp0python\python.exe" -m potra %*
exit /b %errorlevel%

:zipped
echo Potra no puede arrancar desde dentro del zip, ni fuera de su carpeta.
echo Haz clic derecho en el zip, elige "Extraer todo" y abre Potra en la carpeta nueva.
echo.
echo Potra cannot start from inside the zip, or away from its folder.
echo Right-click the zip, choose "Extract All", and open Potra in the new folder.
echo.
pause
exit /b 1
