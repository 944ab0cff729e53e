@echo off
rem Double-click this on Windows. With arguments, it is the potra command, which it would otherwise hide in this folder.
rem No accents: this file is read in whichever code page the console has.
setlocal
set "PYTHON=py -3"
%PYTHON% -c "" >nul 2>&1
if not %errorlevel%==0 set "PYTHON=python"
%PYTHON% -c "" >nul 2>&1
if not %errorlevel%==0 goto missing
if not exist "%~dp0scripts\bootstrap.py" goto missing
if not "%~1"=="" goto command
title Potra
%PYTHON% "%~dp0scripts\bootstrap.py" serve --open
if %errorlevel%==0 exit /b 0
pause
exit /b 1

:command
%PYTHON% "%~dp0scripts\bootstrap.py" potra %*
exit /b %errorlevel%

:missing
echo Extrae toda la carpeta del zip e instala Python, de python.org. O usa el paquete para Windows, que ya lo trae.
echo Extract the whole folder from its zip and install Python, from python.org. Or use the Windows package, which has it.
pause
exit /b 1
