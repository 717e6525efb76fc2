@echo off
rem Checks your work: drop @FILE@ on this file.
setlocal
set "code=3"
if not exist "%~dp0checker\start.py" goto unpack
set "python=py -3"
%python% -c "import sys; sys.exit(sys.version_info < (3, 10))" >nul 2>&1
if "%errorlevel%"=="0" goto run
set "python=python"
%python% -c "import sys; sys.exit(sys.version_info < (3, 10))" >nul 2>&1
if "%errorlevel%"=="0" goto run
echo This needs Python 3.10 or later. Install it from https://www.python.org/downloads/ and try again.
goto done

:unpack
echo Unpack the whole zip file first: right-click it, and choose Extract All.
goto done

:run
%python% "%~dp0checker\start.py" %*
set "code=%errorlevel%"

:done
pause
exit /b %code%
