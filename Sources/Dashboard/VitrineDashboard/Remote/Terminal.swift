import Glibc
import VitrineSupport

/// The terminal's alternate screen, which leaves the scrollback as it was.
struct Terminal {
    private var settings = termios()

    /// Also hides the cursor and what is typed, and cuts long lines rather than wrapping them.
    init() {
        tcgetattr(STDOUT_FILENO, &settings)
        var quiet = settings
        quiet.c_lflag &= ~tcflag_t(ECHO)
        tcsetattr(STDOUT_FILENO, TCSANOW, &quiet)
        writeWhole("\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l")
    }

    var size: (columns: Int, rows: Int) {
        var size = winsize()
        guard ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else {
            return (80, 24)
        }
        return (Int(size.ws_col), Int(size.ws_row))
    }

    /// Draws over what is there, since clearing first would flicker.
    func show(_ lines: [String]) {
        writeWhole("\u{1B}[H" + lines.joined(separator: "\u{1B}[K\n") + "\u{1B}[J")
    }

    func restore() {
        var settings = settings
        tcsetattr(STDOUT_FILENO, TCSAFLUSH, &settings)
        writeWhole("\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l")
    }
}
