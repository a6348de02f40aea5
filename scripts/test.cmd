@echo off
rem Runs the tests, after the same set-up as scripts\run. Arguments go to pytest.
setlocal
cd /d "%~dp0.."
set "PRIA_EXTRAS=dev"
call scripts\run.cmd pytest --numprocesses auto %*
exit /b %ERRORLEVEL%
