import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Simulated time, frames and keys. simulator/timeline.py has the same rules, and says why. */
final class Timeline {
    /** The script has ended the run. */
    static final class Stopped extends Exception {
        private static final long serialVersionUID = 1;
    }

    private static final int SHORTEST_FRAME_MILLISECONDS = 16;
    private static final int INSTRUCTIONS_IN_A_MILLISECOND = 1000;
    private static final int TICK_INSTRUCTIONS = 40_000;
    private static final int LONGEST_FRAME_INSTRUCTIONS = 1_000_000;
    private static final int INSTRUCTIONS_FOR_A_PIXEL = 100;
    private static final int LOOKS_IN_A_FRAME = 16;
    private static final int IDLE_MILLISECONDS = 10_000;
    private static final int IDLE_MILLISECONDS_WITH_KEYS_LEFT = 60_000;
    private static final int KEY_WORDS = 3;

    long milliseconds;
    int frames;
    long nextTick = TICK_INSTRUCTIONS;

    private final Job job;
    private final Runnable show;
    private final Map<Integer, Integer> looks = new HashMap<>();
    private int nextKey; // an index into the job's words
    private int lastTypedIn;
    private long idleSince;
    private long beganAtInstruction;
    private long beganAtMillisecond;
    private boolean pacesItself;
    private boolean isSpinning;
    private int[] registersAtTick;

    Timeline(Job job, Runnable show) {
        this.job = job;
        this.show = show;
    }

    boolean isKeyDue() {
        return hasKeysLeft() && frames > lastTypedIn && hasCome(job.keys, nextKey + 1);
    }

    int takeKey() {
        lastTypedIn = frames;
        idleSince = milliseconds;
        nextKey += KEY_WORDS;
        return job.keys[nextKey - KEY_WORDS];
    }

    int waitForKey(long executed) throws Stopped {
        while (!isKeyDue()) {
            endFrame(executed, SHORTEST_FRAME_MILLISECONDS);
        }
        return takeKey();
    }

    void sleep(int duration, long executed) throws Stopped {
        if (!job.hasScript) {
            milliseconds += duration;
            return;
        }
        pacesItself = true;
        endFrame(executed, Math.max(duration, 1));
    }

    void afterReadingClock(long executed) throws Stopped {
        milliseconds++;
        if (job.hasScript && milliseconds - beganAtMillisecond >= SHORTEST_FRAME_MILLISECONDS) {
            pacesItself = true;
            endFrame(executed, 0);
        }
    }

    void lookInVain(int instruction, long executed) throws Stopped {
        if (looks.merge(instruction, 1, Integer::sum) > (pacesItself ? LOOKS_IN_A_FRAME : 1)) {
            endFrame(executed, timeSpent(executed));
            looks.put(instruction, 1);
        }
    }

    void tick(long executed, int[] registers, boolean awaitsInterrupts) throws Stopped {
        nextTick = executed + TICK_INSTRUCTIONS;
        boolean isAtWork = !Arrays.equals(registers, registersAtTick) && !awaitsInterrupts;
        registersAtTick = registers;
        long forPixels = (long) INSTRUCTIONS_FOR_A_PIXEL * job.screenSize / 4;
        boolean isOverdue = executed - beganAtInstruction >= LONGEST_FRAME_INSTRUCTIONS + forPixels;
        if (isOverdue || isSpinning || awaitsInterrupts && !pacesItself) {
            long duration = timeSpent(executed);
            if (isAtWork) {
                idleSince = milliseconds + duration;
            }
            endFrame(executed, duration);
            isSpinning = true;
        }
    }

    private long timeSpent(long executed) {
        return Math.max((executed - beganAtInstruction) / INSTRUCTIONS_IN_A_MILLISECOND, SHORTEST_FRAME_MILLISECONDS);
    }

    private boolean hasKeysLeft() {
        return nextKey < job.keys.length;
    }

    private boolean hasCome(int[] words, int moment) {
        return frames >= words[moment] && milliseconds >= words[moment + 1];
    }

    private void endFrame(long executed, long duration) throws Stopped {
        frames++;
        show.run();
        boolean isKeyToCome = hasKeysLeft() && !hasCome(job.keys, nextKey + 1);
        milliseconds += duration;
        if (isKeyToCome) {
            idleSince = milliseconds;
        }
        beganAtInstruction = executed;
        beganAtMillisecond = milliseconds;
        nextTick = executed + TICK_INSTRUCTIONS;
        isSpinning = false;
        looks.clear();
        int patience = hasKeysLeft() ? IDLE_MILLISECONDS_WITH_KEYS_LEFT : IDLE_MILLISECONDS;
        if (job.stop.length > 0 ? hasCome(job.stop, 0) : milliseconds - idleSince >= patience) {
            throw new Stopped();
        }
    }
}
