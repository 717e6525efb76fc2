import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import mars.Globals;
import mars.ProcessingException;
import mars.mips.hardware.AddressErrorException;
import mars.mips.hardware.Memory;
import mars.mips.hardware.RegisterFile;

/** Leaves each syscall to MARS, except where it would reach the disk, the clock, chance or a window. */
final class Syscalls {
    static final int V0 = 2;
    private static final int A0 = 4;
    private static final int A1 = 5;
    private static final int A2 = 6;
    private static final int A3 = 7;
    private static final int MOST_NOTES = 10_000;
    private static final int LARGEST_REGION_BYTES = 1 << 22;
    private static final int LARGEST_READ_BYTES = 1 << 28;
    private static final long START_OF_TIME = 1_600_000_000_000L;

    final VirtualFiles files;
    final Timeline timeline;
    private final Job job;
    private final boolean readsKeys;
    private final Host realTime; // null under a script, even when it is run by hand
    private final List<long[]> notes = new ArrayList<>(); // see Note in job.py
    private final Map<Integer, Random> randomStreams;

    Syscalls(Job job, boolean readsKeys, Internals internals) throws ReflectiveOperationException {
        this.job = job;
        this.readsKeys = readsKeys;
        realTime = job.hasScript ? null : job.host;
        timeline = new Timeline(job, this::show);
        files = new VirtualFiles(job, internals);
        randomStreams = internals.randomStreams();
        randomStreams.clear();
    }

    /** Gives the screen as it is now to whoever watches. */
    void show() {
        if (job.host != null && job.screenSize > 0) {
            job.host.show(timeline.frames, timeline.milliseconds, Unnoticed.contents(job.screenStart, job.screenSize));
        }
    }

    Reply describe(Reply reply) {
        files.describe(reply).word(notes.size());
        for (long[] note : notes) {
            reply.doubleWord(note[0]).word((int) note[1]).word((int) note[2]).word((int) note[3]).word((int) note[4]);
        }
        return reply.word(timeline.frames);
    }

    void perform(int service, Code.Step step, long executed)
            throws ProcessingException, ReflectiveOperationException, Timeline.Stopped {
        try {
            dispatch(service, step, executed);
        } catch (AddressErrorException fault) {
            throw new ProcessingException(step.statement, fault);
        }
    }

    private void dispatch(int service, Code.Step step, long executed)
            throws ProcessingException, ReflectiveOperationException, Timeline.Stopped, AddressErrorException {
        int argument = RegisterFile.getValue(A0);
        switch (service) {
            case 5:
            case 6:
            case 7:
            case 8:
                files.noteRead(0);
                break;
            case 12:
                if (job.hasKeyboard && job.stdin.length == 0) {
                    RegisterFile.updateRegister(V0, timeline.waitForKey(executed));
                    return;
                }
                if (readsKeys) {
                    RegisterFile.updateRegister(V0, files.readKey());
                    return;
                }
                files.noteRead(0);
                break;
            case 9:
                if (argument >= 0 && (Memory.heapAddress + argument + 3 & ~3) >= job.heapEnd) {
                    throw new ProcessingException(step.statement, "the heap is full (syscall 9)", 8);
                }
                break;
            case 13:
                RegisterFile.updateRegister(V0, files.open(stringAt(argument), RegisterFile.getValue(A1)));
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
                long now = realTime == null ? START_OF_TIME + timeline.milliseconds : realTime.now();
                RegisterFile.updateRegister(A0, (int) now);
                RegisterFile.updateRegister(A1, (int) (now >> 32));
                timeline.afterReadingClock(executed);
                return;
            case 31:
            case 33:
                play(argument, service == 33, executed);
                return;
            case 32:
                if (argument < 0) {
                    throw new IllegalArgumentException("stock MARS crashes on a negative sleep");
                }
                timeline.sleep(argument, executed);
                if (realTime != null) {
                    realTime.sleep(argument);
                }
                return;
            case 41:
            case 42:
            case 43:
            case 44:
                // An unseeded stream's seed is its number, plus the time when a person runs the program.
                randomStreams.computeIfAbsent(argument, number -> new Random(number + (realTime == null ? 0 : realTime.now())));
                break;
            default:
                if (service >= 50 && service <= 59) {
                    new Dialogs(files).perform(service);
                    return;
                }
        }
        step.action.simulate(step.statement);
    }

    /** MARS has a default for each value that is out of range. Nobody hears it, so nobody really waits. */
    private void play(int pitch, boolean waits, long executed) throws Timeline.Stopped {
        int duration = RegisterFile.getValue(A1) < 0 ? 1000 : RegisterFile.getValue(A1);
        int instrument = inMidiRange(RegisterFile.getValue(A2), 0);
        int volume = inMidiRange(RegisterFile.getValue(A3), 100);
        if (notes.size() < MOST_NOTES) {
            notes.add(new long[] {timeline.milliseconds, inMidiRange(pitch, 60), duration, instrument, volume});
        }
        if (waits) {
            timeline.sleep(duration, executed);
        }
    }

    private static int inMidiRange(int value, int otherwise) {
        return value >= 0 && value < 128 ? value : otherwise;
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

    static String stringAt(int address) throws AddressErrorException {
        StringBuilder text = new StringBuilder();
        for (int next = Globals.memory.getByte(address); next != 0; next = Globals.memory.getByte(++address)) {
            text.append((char) next);
        }
        return text.toString();
    }
}
