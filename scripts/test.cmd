@setlocal & where /q py && (set "PYTHON=py -3") || (set "PYTHON=python")
@%PYTHON% "%~dp0bootstrap.py" test %* || (pause & exit /b 1)
