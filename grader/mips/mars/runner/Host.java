import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The terminal, folder and clock of someone who runs a program by hand. See Host in worker.py. */
final class Host {
    private final DataInputStream input;
    private final OutputStream output;

    Host(DataInputStream input, OutputStream output) {
        this.input = input;
        this.output = output;
    }

    InputStream stdin() {
        return new InputStream() {
            @Override
            public int read() {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] target, int offset, int length) {
                if (length == 0) {
                    return 0;
                }
                byte[] data = ask(question("read").word(length)).bytes();
                System.arraycopy(data, 0, target, offset, data.length);
                return data.length == 0 ? -1 : data.length;
            }
        };
    }

    void write(int descriptor, byte[] data) {
        send(question("write").word(descriptor).bytes(data));
    }

    /** Returns null if there is no such file. */
    byte[] readFile(String name) {
        Request answer = ask(question("read_file").text(name));
        return answer.word() == 0 ? null : answer.bytes();
    }

    boolean openForWriting(String name, boolean isAppending) {
        return ask(question("open_for_writing").text(name).word(isAppending ? 1 : 0)).word() != 0;
    }

    void appendToFile(String name, byte[] data) {
        send(question("append_to_file").text(name).bytes(data));
    }

    void sleep(int milliseconds) {
        ask(question("sleep").word(milliseconds));
    }

    void show(int frame, long milliseconds, byte[] screen) {
        send(question("show").word(frame).doubleWord(milliseconds).bytes(screen));
    }

    long now() {
        return ask(question("now")).doubleWord();
    }

    private static Reply question(String name) {
        return new Reply(Reply.QUESTION).text(name);
    }

    private void send(Reply question) {
        try {
            question.send(output);
        } catch (IOException gone) {
            throw new UncheckedIOException(gone);
        }
    }

    private Request ask(Reply question) {
        send(question);
        try {
            return Objects.requireNonNull(Request.read(input));
        } catch (IOException gone) {
            throw new UncheckedIOException(gone);
        }
    }
}
