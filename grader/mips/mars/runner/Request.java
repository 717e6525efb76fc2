import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** One message from the grader, read field by field. */
final class Request {
    private final ByteBuffer buffer;

    private Request(byte[] body) {
        buffer = ByteBuffer.wrap(body).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns null once the grader has gone. */
    static Request read(DataInputStream input) throws IOException {
        try {
            byte[] body = new byte[Integer.reverseBytes(input.readInt())];
            input.readFully(body);
            return new Request(body);
        } catch (EOFException closed) {
            return null;
        }
    }

    int word() {
        return buffer.getInt();
    }

    long doubleWord() {
        return buffer.getLong();
    }

    int[] words() {
        int[] words = new int[word() / 4];
        buffer.asIntBuffer().get(words);
        buffer.position(buffer.position() + 4 * words.length);
        return words;
    }

    byte[] bytes() {
        byte[] bytes = new byte[word()];
        buffer.get(bytes);
        return bytes;
    }

    String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }
}
