import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** One message to the grader, written field by field. */
final class Reply {
    static final int READY = 1;
    static final int ASSEMBLY = 2;
    static final int DUMP = 3;
    static final int OUT_OF_TIME = 4;
    static final int QUESTION = 5;

    private ByteBuffer buffer = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

    Reply(int kind) {
        word(0).word(kind); // send() fills in the length
    }

    Reply word(int value) {
        reserve(4).putInt(value);
        return this;
    }

    Reply doubleWord(long value) {
        reserve(8).putLong(value);
        return this;
    }

    Reply bytes(byte[] value) {
        word(value.length).reserve(value.length).put(value);
        return this;
    }

    Reply text(String value) {
        return bytes(value.getBytes(StandardCharsets.UTF_8));
    }

    void send(OutputStream output) throws IOException {
        buffer.putInt(0, buffer.position() - 4);
        output.write(buffer.array(), 0, buffer.position());
        output.flush();
    }

    private ByteBuffer reserve(int size) {
        if (buffer.remaining() < size) {
            ByteBuffer larger = ByteBuffer.allocate(2 * buffer.capacity() + size);
            buffer = larger.order(ByteOrder.LITTLE_ENDIAN).put(buffer.array(), 0, buffer.position());
        }
        return buffer;
    }
}
