@echo off
rem Sets this checkout up in .venv, then:
rem   .\run [ARGUMENT...]        runs `ofrenda`; with no argument, that opens the editor
rem   .\run test [ARGUMENT...]   runs the tests; the arguments go to pytest, and with none it uses every core
setlocal

set "python=python"
call :is_recent
if not errorlevel 1 goto found
set "python=py -3"
call :is_recent
if not errorlevel 1 goto found
echo Ofrenda needs Python 3.11 or later, and none was found. To install one, run: winget install Python.Python.3.13 1>&2
exit /b 2

:found
%python% -P "%~dp0tools\bootstrap.py" %*
exit /b %errorlevel%

:is_recent
rem The option -P came with Python 3.11.
%python% -P -c pass >nul 2>nul
exit /b %errorlevel%
