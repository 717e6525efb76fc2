import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import mars.Globals;
import mars.mips.hardware.AddressErrorException;

/** Memory as a device or a watcher uses it, which is none of the program's doing. Addresses must be valid. */
final class Unnoticed {
    /** While this is set, the machine ignores what MARS reports. */
    static boolean isAtWork;

    static int word(int address) {
        isAtWork = true;
        try {
            return Globals.memory.getRawWord(address);
        } catch (AddressErrorException invalid) {
            throw new AssertionError(invalid);
        } finally {
            isAtWork = false;
        }
    }

    static void setWord(int address, int word) {
        isAtWork = true;
        try {
            Globals.memory.setRawWord(address, word);
        } catch (AddressErrorException invalid) {
            throw new AssertionError(invalid);
        } finally {
            isAtWork = false;
        }
    }

    static byte[] contents(int start, int size) {
        ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            bytes.putInt(word(start + bytes.position()));
        }
        return bytes.array();
    }
}
