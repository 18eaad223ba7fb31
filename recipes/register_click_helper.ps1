<#
.SYNOPSIS
Installs click_helper.ps1, from beside this script, as a scheduled task of the user who is logged on. Run it elevated.

.PARAMETER HoldMilliseconds
How long a click holds the button. Raise it for a game that draws fewer than 10 frames a second.

.EXAMPLE
powershell -ExecutionPolicy Bypass -File register_click_helper.ps1 -Game 'NAME.exe'
#>
param(
    [Parameter(Mandatory = $true)][string]$Game,
    [string]$Folder = 'C:\SOTS\ui',
    [string]$Task = 'SOTSUI-replayd',
    [ValidateRange(1, 5000)][int]$HoldMilliseconds = 150
)

$ErrorActionPreference = 'Stop'

# Under another name, since the lab's own helper is a click_helper.ps1 too.
$script = Join-Path $Folder 'replayd_helper.ps1'
[void](New-Item -ItemType Directory -Force -Path $Folder)
Copy-Item -LiteralPath (Join-Path $PSScriptRoot 'click_helper.ps1') -Destination $script

$action = New-ScheduledTaskAction -Execute 'powershell.exe' `
    -Argument "-NoProfile -WindowStyle Hidden -ExecutionPolicy Bypass -File `"$script`" -Game `"$Game`" -HoldMilliseconds $HoldMilliseconds"
# Interactive, to be on the desktop. Highest, since input does not reach a program of higher integrity.
$principal = New-ScheduledTaskPrincipal -UserId ([System.Security.Principal.WindowsIdentity]::GetCurrent().Name) `
    -LogonType Interactive -RunLevel Highest
$settings = New-ScheduledTaskSettingsSet -MultipleInstances IgnoreNew -ExecutionTimeLimit ([TimeSpan]::Zero) -Priority 4 `
    -AllowStartIfOnBatteries -DontStopIfGoingOnBatteries
[void](Register-ScheduledTask -TaskName $Task -Action $action -Principal $principal -Settings $settings -Force)

"Registered $Task. replayd starts it for each run, and ends it afterwards."
