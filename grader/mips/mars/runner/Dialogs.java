import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import mars.Globals;
import mars.mips.hardware.AddressErrorException;
import mars.mips.hardware.Coprocessor1;
import mars.mips.hardware.RegisterFile;

/** Syscalls 50 to 59 on the console, since MARS's own need a window. simulator/dialogs.py is the same. */
final class Dialogs {
    private static final String CANCEL = "[cancel]";
    private static final List<String> BUTTONS = Arrays.asList("yes", "y", "no", "n", "cancel", CANCEL);
    private static final int A0 = 4;
    private static final int STATUS = 5;
    private static final int A2 = 6;
    private static final int OK = 0;
    private static final int UNREADABLE = -1;
    private static final int CANCELLED = -2;
    private static final int EMPTY = -3;
    private static final int TOO_LONG = -4;

    private final VirtualFiles files;

    Dialogs(VirtualFiles files) {
        this.files = files;
    }

    void perform(int service) throws AddressErrorException {
        System.out.print(Syscalls.stringAt(RegisterFile.getValue(A0)) + afterMessage(service) + "\n");
        if (service == 50) {
            confirm(files.readLine());
        } else if (service == 54) {
            askString(files.readLine());
        } else if (service < 54) {
            askNumber(service, files.readLine());
        }
    }

    private static String afterMessage(int service) throws AddressErrorException {
        switch (service) {
            case 56:
                return Integer.toString(RegisterFile.getValue(STATUS));
            case 57:
                return Float.toString(Float.intBitsToFloat(Coprocessor1.getValue(12)));
            case 58:
                long bits = (long) Coprocessor1.getValue(13) << 32 | Coprocessor1.getValue(12) & 0xffffffffL;
                return Double.toString(Double.longBitsToDouble(bits));
            case 59:
                return Syscalls.stringAt(RegisterFile.getValue(STATUS));
            default:
                return "";
        }
    }

    private static void confirm(String answer) {
        int index = BUTTONS.indexOf(answer.replaceAll("^[ \t]+|[ \t]+$", "").toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new IllegalArgumentException("the dialog has no such button");
        }
        RegisterFile.updateRegister(A0, index / 2); // each has two names
    }

    private static boolean hasText(String answer) {
        if (answer.equals(CANCEL) || answer.isEmpty()) {
            RegisterFile.updateRegister(STATUS, answer.isEmpty() ? EMPTY : CANCELLED);
            return false;
        }
        return true;
    }

    private static void askNumber(int service, String answer) {
        setNumber(service, "0");
        if (hasText(answer)) {
            try {
                setNumber(service, answer);
                RegisterFile.updateRegister(STATUS, OK);
            } catch (NumberFormatException unreadable) {
                RegisterFile.updateRegister(STATUS, UNREADABLE);
            }
        }
    }

    private static void setNumber(int service, String text) {
        if (service == 51) {
            RegisterFile.updateRegister(A0, Integer.parseInt(text));
        } else if (service == 52) {
            Coprocessor1.updateRegister(0, Float.floatToIntBits(Float.parseFloat(text)));
        } else {
            long bits = Double.doubleToLongBits(Double.parseDouble(text));
            Coprocessor1.updateRegister(0, (int) bits);
            Coprocessor1.updateRegister(1, (int) (bits >> 32));
        }
    }

    private static void askString(String answer) throws AddressErrorException {
        int buffer = RegisterFile.getValue(STATUS);
        int room = RegisterFile.getValue(A2) - 1;
        if (!hasText(answer)) {
            return;
        }
        String line = answer + "\n";
        for (int index = 0; index < Math.min(line.length(), room); index++) {
            Globals.memory.setByte(buffer + index, line.charAt(index));
        }
        Globals.memory.setByte(buffer + Math.min(line.length(), room), 0);
        RegisterFile.updateRegister(STATUS, answer.length() > room ? TOO_LONG : OK);
    }
}
