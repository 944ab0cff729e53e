@setlocal & where /q py && (set "PYTHON=py -3") || (set "PYTHON=python")
@%PYTHON% "%~dp0bootstrap.py" serve %* || (pause & exit /b 1)
