import java.util.Map;
import java.util.Random;
import mars.Globals;
import mars.ProcessingException;
import mars.mips.hardware.AddressErrorException;
import mars.mips.hardware.Memory;
import mars.mips.hardware.RegisterFile;

/** Leaves each syscall to MARS, except where it would reach the disk, the clock or chance. */
final class Syscalls {
    static final int V0 = 2;
    private static final int A0 = 4;
    private static final int A1 = 5;
    private static final int A2 = 6;
    private static final int LARGEST_REGION_BYTES = 1 << 22;
    private static final int LARGEST_READ_BYTES = 1 << 28;
    private static final long START_OF_TIME = 1_600_000_000_000L;

    final VirtualFiles files;
    private final Job job;
    private final Map<Integer, Random> randomStreams;
    private long now = START_OF_TIME;

    Syscalls(Job job, Internals internals) throws ReflectiveOperationException {
        this.job = job;
        files = new VirtualFiles(job, internals);
        randomStreams = internals.randomStreams();
        randomStreams.clear();
    }

    void perform(int service, Code.Step step) throws ProcessingException, ReflectiveOperationException {
        int argument = RegisterFile.getValue(A0);
        switch (service) {
            case 5:
            case 6:
            case 7:
            case 8:
            case 12:
                files.noteRead(0);
                break;
            case 9:
                if (argument >= 0 && (Memory.heapAddress + argument + 3 & ~3) >= job.heapEnd) {
                    throw new ProcessingException(step.statement, "the heap is full (syscall 9)", 8);
                }
                break;
            case 13:
                RegisterFile.updateRegister(V0, files.open(stringAt(argument, step), RegisterFile.getValue(A1)));
                return;
            case 14:
                if (RegisterFile.getValue(A2) > LARGEST_READ_BYTES) {
                    throw new IllegalArgumentException("stock MARS runs out of memory");
                }
                withLengthAtMost(files.largestSize() + 1, step);
                if (argument == 0 && RegisterFile.getValue(V0) > 0) {
                    files.noteRead(RegisterFile.getValue(V0));
                }
                return;
            case 15:
                withLengthAtMost(LARGEST_REGION_BYTES + 8, step);
                return;
            case 30:
                now = job.host == null ? now : job.host.now();
                RegisterFile.updateRegister(A0, (int) now);
                RegisterFile.updateRegister(A1, (int) (now >> 32));
                now++; // so that a loop which waits for the clock ends
                return;
            case 31:
            case 33:
                return; // MIDI, with nobody to hear it
            case 32:
                if (argument < 0) {
                    throw new IllegalArgumentException("stock MARS crashes on a negative sleep");
                }
                now += argument;
                if (job.host != null) {
                    job.host.sleep(argument);
                }
                return;
            case 41:
            case 42:
            case 43:
            case 44:
                // An unseeded stream's seed is its number, plus the time when a person runs the program.
                randomStreams.computeIfAbsent(argument, number -> new Random(number + (job.host == null ? 0 : job.host.now())));
                break;
            default:
                if (service >= 50 && service <= 59) {
                    throw new UnsupportedOperationException("a dialog needs a screen");
                }
        }
        step.action.simulate(step.statement);
    }

    /** MARS allocates the whole requested length first. Any length beyond `limit` has the same effect. */
    private static void withLengthAtMost(int limit, Code.Step step) throws ProcessingException {
        int requested = RegisterFile.getValue(A2);
        RegisterFile.updateRegister(A2, Math.min(requested, limit));
        try {
            step.action.simulate(step.statement);
        } finally {
            RegisterFile.updateRegister(A2, requested);
        }
    }

    private static String stringAt(int address, Code.Step step) throws ProcessingException {
        StringBuilder text = new StringBuilder();
        try {
            for (int next = Globals.memory.getByte(address); next != 0; next = Globals.memory.getByte(++address)) {
                text.append((char) next);
            }
        } catch (AddressErrorException fault) {
            throw new ProcessingException(step.statement, fault);
        }
        return text.toString();
    }
}
