@echo off
rem Double-click to run the club's site on this PC. See docs/hosting/laptop.md.
cd /d "%~dp0"
set "PATH=%USERPROFILE%\.local\bin;%PATH%"
uv --version >nul 2>&1
if errorlevel 1 powershell -NoProfile -ExecutionPolicy ByPass -Command "irm https://astral.sh/uv/install.ps1 | iex"
echo Keep this window open while the club uses the site.
uv run --no-dev --python 3.11 manage.py up --host 0.0.0.0 --open %*
pause
