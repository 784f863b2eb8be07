@echo off
rem With no arguments it opens the launcher. With any, it is the tanteo command.
rem Keep it ASCII, and without blocks in brackets: a folder's name may have brackets of its own.
if not exist "%~dp0program\python.exe" goto zipped
if /i "%PROCESSOR_ARCHITECTURE%%PROCESSOR_ARCHITEW6432%"=="x86" goto too_old
if not "%~1"=="" goto command
start "" "%~dp0program\pythonw.exe" -m tournament.server.launcher
exit /b

:command
"%~dp0program\python.exe" -X utf8 -m tournament.project %*
exit /b %errorlevel%

:zipped
echo Primero descomprime el zip: clic derecho, "Extraer todo". Luego abre Tanteo en la carpeta nueva.
echo.
echo Primer descomprimix el zip: clic dret, "Extreu-ho tot". Obri Tanteo en la carpeta nova.
echo.
echo Unzip it first: right click, "Extract All". Then open Tanteo in the new folder.
goto leave

:too_old
echo Tanteo necesita un Windows de 64 bits. Usa otro ordenador: este puede entrar con su navegador.
echo.
echo Tanteo necessita un Windows de 64 bits. Usa un altre ordinador: este pot entrar amb el navegador.
echo.
echo Tanteo needs a 64-bit Windows. Use another computer: this one can join with its browser.

:leave
echo.
pause
exit /b 1
