"""A desktop notification, through the command that each system has for it."""

import subprocess
import sys

_SECONDS = 10
_APPLE_SCRIPT = (
    "on run argv",
    'display notification (item 1 of argv) with title "PrIA"',
    "end run",
)
# Windows shows a toast only for a registered program, so PowerShell's own name is used.
_POWERSHELL = r"""
$kinds = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI, ContentType=WindowsRuntime]
$toast = $kinds::GetTemplateContent('ToastText02')
$lines = $toast.GetElementsByTagName('text')
$lines.Item(0).InnerText = 'PrIA'
$lines.Item(1).InnerText = [Console]::In.ReadToEnd()
$sender = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe'
$kinds::CreateToastNotifier($sender).Show($toast)
"""
_WINDOWS_NO_CONSOLE = 0x08000000


def notify(text: str) -> bool:
    """Whether the system took it."""
    try:
        subprocess.run(
            _command(text),
            input=text.encode(),
            capture_output=True,
            timeout=_SECONDS,
            check=True,
            creationflags=_WINDOWS_NO_CONSOLE if sys.platform == "win32" else 0,
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return True


def _command(text: str) -> list[str]:
    commands = {
        "darwin": ["osascript", *(part for line in _APPLE_SCRIPT for part in ("-e", line)), text],
        "win32": ["powershell", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL],
    }
    return commands.get(sys.platform, ["notify-send", "--app-name=PrIA", "PrIA", text])
