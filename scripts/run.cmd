@echo off
rem Runs a command (by default `pria up`) in .venv, which is set up first if need be.
setlocal
if not defined PYTHON py -3 -c "" >nul 2>&1 && set "PYTHON=py"
if not defined PYTHON set "PYTHON=python"
"%PYTHON%" "%~dp0environment.py" %*
exit /b %ERRORLEVEL%
