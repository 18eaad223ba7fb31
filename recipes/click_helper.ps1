<#
.SYNOPSIS
replayd's resident click helper, for Windows PowerShell 5.1. register_click_helper.ps1 installs it.

.DESCRIPTION
It watches replayd-batch.txt, which holds "batch N", commands, and "end N". The commands are the lab's:
fg, click X Y, move X Y, key NAME, type TEXT, sleep MS. It writes "N started" to replayd-ack.txt before it runs
a batch, and "N ok" or "N error WHY" after, and it never runs a number that it has started. The answer is padded
with blanks, and is whole only when CRLF ends it.

Keep this file ASCII: without a byte order mark, PowerShell 5.1 reads it in the ANSI code page.

.PARAMETER HoldMilliseconds
How long the button stays down, and then up with the pointer still. It must be longer than a frame of the game.
#>
param(
    [string]$Folder = $PSScriptRoot,
    [string]$Game = '',
    [ValidateRange(1, 5000)][int]$HoldMilliseconds = 150
)

Set-StrictMode -Version 2
$ErrorActionPreference = 'Stop'

# --- The desktop. Tests replace these functions.

$sinceRelease = New-Object System.Diagnostics.Stopwatch

function Initialize-Win32 {
    Add-Type -TypeDefinition @'
using System;
using System.Runtime.InteropServices;

namespace Replayd {
    public struct Point { public int X, Y; }

    public static class User32 {
        [DllImport("user32.dll")] public static extern bool SetProcessDPIAware();
        [DllImport("user32.dll")] public static extern bool SetCursorPos(int x, int y);
        [DllImport("user32.dll")] public static extern bool GetCursorPos(out Point point);
        [DllImport("user32.dll")] public static extern void mouse_event(uint flags, int dx, int dy, uint data, UIntPtr extra);
        [DllImport("user32.dll")] public static extern void keybd_event(byte key, byte scan, uint flags, UIntPtr extra);
        [DllImport("user32.dll")] public static extern bool SetForegroundWindow(IntPtr window);
        [DllImport("user32.dll")] public static extern IntPtr GetForegroundWindow();
        [DllImport("user32.dll")] public static extern bool IsIconic(IntPtr window);
        [DllImport("user32.dll")] public static extern bool ShowWindowAsync(IntPtr window, int command);
        [DllImport("user32.dll")] public static extern IntPtr WindowFromPoint(Point point);
        [DllImport("user32.dll")] public static extern IntPtr GetAncestor(IntPtr window, uint kind);
        [DllImport("user32.dll")] public static extern uint GetWindowThreadProcessId(IntPtr window, out int process);
        [DllImport("user32.dll", CharSet = CharSet.Unicode)]
        public static extern int GetWindowText(IntPtr window, System.Text.StringBuilder text, int capacity);
    }
}
'@
}

function Test-Game($Process) { $Process -and $Process.ProcessName -eq ($Game -replace '\.exe$', '') }

function Get-Owner([IntPtr]$Window) {
    $id = 0
    [void][Replayd.User32]::GetWindowThreadProcessId($Window, [ref]$id)
    if ($id) { Get-Process -Id $id -ErrorAction SilentlyContinue }
}

function Format-Window([IntPtr]$Window) {
    $owner = Get-Owner $Window
    if (-not $owner) { return 'the desktop' }
    $title = New-Object System.Text.StringBuilder 100
    $root = [Replayd.User32]::GetAncestor($Window, 2) # GA_ROOT
    [void][Replayd.User32]::GetWindowText($root, $title, $title.Capacity)
    "the window '$title' of $($owner.ProcessName) (process $($owner.Id))"
}

# A move of no distance: an input event that changes nothing.
function Send-EmptyMove { [Replayd.User32]::mouse_event(1, 0, 0, 0, [UIntPtr]::Zero) }

# Alt by itself opens a window's menu, so a key that has no meaning (0xE8) is tapped while it is down.
function Send-Alt {
    [Replayd.User32]::keybd_event(0x12, 0, 0, [UIntPtr]::Zero)
    [Replayd.User32]::keybd_event(0xE8, 0, 0, [UIntPtr]::Zero)
    [Replayd.User32]::keybd_event(0xE8, 0, 2, [UIntPtr]::Zero)
    [Replayd.User32]::keybd_event(0x12, 0, 2, [UIntPtr]::Zero)
}

function Show-Game {
    $process = Get-Process | Where-Object { (Test-Game $_) -and $_.MainWindowHandle -ne 0 } | Select-Object -First 1
    if (-not $process) { throw "fg: $Game has no window" }
    $window = $process.MainWindowHandle
    for ($try = 0; ; $try++) {
        $minimised = [Replayd.User32]::IsIconic($window)
        $front = [Replayd.User32]::GetForegroundWindow()
        if (-not $minimised -and $front -eq $window) { return }
        if ($try -eq 100) {
            if ($minimised) { throw "fg: $Game is minimised, and would not be restored" }
            throw "fg: Windows leaves the focus with $(Format-Window $front); is the desktop locked?"
        }
        # SW_RESTORE, without waiting for a game that may hang. Only once: a second would undo a maximised window.
        if ($minimised -and $try -eq 0) { [void][Replayd.User32]::ShowWindowAsync($window, 9) }
        if ($front -ne $window) {
            # Windows lets the sender of the last input choose the foreground. Where that is not enough, Alt unlocks it.
            if ($try % 10 -eq 9) { Send-Alt } else { Send-EmptyMove }
            [void][Replayd.User32]::SetForegroundWindow($window)
        }
        Start-Sleep -Milliseconds 50
    }
}

function Move-Pointer([int]$X, [int]$Y) {
    # A game that polls the mouse must see the last release, and see it where the press was.
    $rest = $HoldMilliseconds - $sinceRelease.ElapsedMilliseconds
    if ($sinceRelease.IsRunning -and $rest -gt 0) { Start-Sleep -Milliseconds $rest }
    if (-not [Replayd.User32]::SetCursorPos($X, $Y)) { throw 'cannot move the pointer; is the desktop locked?' }
    # For a game that goes by input events and not by the position.
    Send-EmptyMove
}

# Throws unless a press would reach the game at this point.
function Assert-GameAt([int]$X, [int]$Y) {
    $pointer = New-Object Replayd.Point
    if (-not [Replayd.User32]::GetCursorPos([ref]$pointer)) { throw 'cannot find the pointer; is the desktop locked?' }
    if ($pointer.X -ne $X -or $pointer.Y -ne $Y) {
        throw "click $X ${Y}: the pointer is at $($pointer.X) $($pointer.Y); is the point off the screen?"
    }
    $window = [Replayd.User32]::WindowFromPoint($pointer)
    if (-not (Test-Game (Get-Owner $window))) { throw "click $X ${Y}: $(Format-Window $window) is there, not $Game" }
}

function Invoke-Click([int]$X, [int]$Y) {
    Start-Sleep -Milliseconds 40
    Assert-GameAt $X $Y
    [Replayd.User32]::mouse_event(2, 0, 0, 0, [UIntPtr]::Zero)
    # A game that polls the mouse once a frame misses a press that is shorter than a frame.
    Start-Sleep -Milliseconds $HoldMilliseconds
    [Replayd.User32]::mouse_event(4, 0, 0, 0, [UIntPtr]::Zero)
    $sinceRelease.Restart()
}

function Send-Keys([string]$Keys) {
    Add-Type -AssemblyName System.Windows.Forms
    [System.Windows.Forms.SendKeys]::SendWait($Keys)
}

# --- The protocol.

# A command as a function's name and its arguments.
function ConvertTo-Action([string]$Line) {
    switch -Regex ($Line) {
        '^fg$' { return @{ Call = 'Show-Game'; With = @{} } }
        '^(click|move)\s+(\d{1,5})\s+(\d{1,5})$' {
            $point = @{ X = [int]$Matches[2]; Y = [int]$Matches[3] }
            @{ Call = 'Move-Pointer'; With = $point }
            if ($Matches[1] -eq 'click') { @{ Call = 'Invoke-Click'; With = $point } }
            return
        }
        '^sleep\s+(\d{1,6})$' { return @{ Call = 'Start-Sleep'; With = @{ Milliseconds = [int]$Matches[1] } } }
        '^key\s+\{?(\w+)\}?$' { return @{ Call = 'Send-Keys'; With = @{ Keys = '{' + $Matches[1].ToUpperInvariant() + '}' } } }
        '^type\s(.+)$' { return @{ Call = 'Send-Keys'; With = @{ Keys = $Matches[1] -replace '[+^%~(){}\[\]]', '{$0}' } } }
    }
    throw "unknown command: $Line"
}

# Shares everything, so that it never gets in the way of SFTP.
function Open-Shared([string]$Name, [System.IO.FileMode]$Mode, [System.IO.FileAccess]$Access) {
    [System.IO.File]::Open((Join-Path $Folder $Name), $Mode, $Access, [System.IO.FileShare]'ReadWrite, Delete')
}

function Read-Lines([string]$Name) {
    if (-not [System.IO.File]::Exists((Join-Path $Folder $Name))) { return }
    $reader = New-Object System.IO.StreamReader (Open-Shared $Name 'Open' 'Read')
    try { $reader.ReadToEnd() -split '\r?\n' | ForEach-Object { $_.Trim() } | Where-Object { $_ } } finally { $reader.Dispose() }
}

function Write-At($Stream, [int]$Position, [string]$Text) {
    $bytes = [System.Text.Encoding]::ASCII.GetBytes($Text)
    $Stream.Position = $Position
    $Stream.Write($bytes, 0, $bytes.Length)
    $Stream.Flush()
}

# Rewrites in place, since a reader over SFTP can make a rename fail, and the file must never be without the number.
# Every answer has the same width, so none leaves a tail. The line has no end while it changes, so a mix is no answer.
function Write-Ack([string]$Line) {
    $width = 254
    $text = ($Line -replace '[\s\p{Cc}]+', ' ').PadRight($width).Substring(0, $width)
    for ($try = 1; ; $try++) {
        try {
            $stream = Open-Shared 'replayd-ack.txt' 'OpenOrCreate' 'Write'
            try {
                if ($stream.Length -gt $width) { Write-At $stream $width '  ' }
                Write-At $stream 0 $text
                Write-At $stream $width "`r`n"
                $stream.SetLength($width + 2)
            } finally { $stream.Dispose() }
            return
        } catch {
            if ($try -eq 100) { throw }
            Start-Sleep -Milliseconds 10
        }
    }
}

# Runs the batch if it is whole and new. False if the file has to be looked at again.
function Invoke-Batch {
    $lines = @(Read-Lines 'replayd-batch.txt')
    if ($lines.Count -lt 2 -or $lines[0] -notmatch '^batch (\d+)$') { return $false }
    $number = $Matches[1]
    if ($lines[-1] -ne "end $number") { return $false }
    if (@(Read-Lines 'replayd-ack.txt') -like "$number *") { return $true }
    Write-Ack "$number started"
    $result = 'ok'
    try {
        # All of it is parsed before any of it is run.
        $actions = @($lines | Select-Object -Skip 1 -First ($lines.Count - 2) | ForEach-Object { ConvertTo-Action $_ })
        foreach ($action in $actions) {
            $with = $action.With
            [void](& $action.Call @with)
        }
    } catch {
        $result = "error $($_.Exception.Message)"
    }
    Write-Ack "$number $result"
    $true
}

function Watch-Batches {
    $handled = $null
    $file = New-Object System.IO.FileInfo (Join-Path $Folder 'replayd-batch.txt')
    while ($true) {
        try {
            # The file is opened only when it has changed, since an upload fails while it is open.
            $file.Refresh()
            $version = $file.LastWriteTimeUtc.Ticks
            if ($file.Exists -and $version -ne $handled -and (Invoke-Batch)) { $handled = $version }
        } catch {
            Write-Verbose "the batch is being written: $_"
        }
        Start-Sleep -Milliseconds 10
    }
}

if ($MyInvocation.InvocationName -ne '.') {
    Initialize-Win32
    # Otherwise coordinates are scaled, and no longer those of a screendump.
    [void][Replayd.User32]::SetProcessDPIAware()
    Watch-Batches
}
