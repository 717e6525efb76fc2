import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;

/**
 * Ends the JVM when one piece of work takes too much processor time, and says so first.
 * Processor time, unlike the clock, does not grow when the machine is busy with something else.
 */
final class Watchdog extends Thread {
    private static final long POLL_MILLISECONDS = 250;

    private final OutputStream output;
    private final long watchedThread = Thread.currentThread().getId();
    private long allowedNanoseconds; // 0 between pieces of work
    private boolean keepsInTouch;
    private long firstSeen; // the processor time at which this piece was first polled, or -1

    Watchdog(OutputStream output) {
        this.output = output;
        setDaemon(true);
        start();
    }

    synchronized void allow(int seconds) {
        allowedNanoseconds = seconds * 1_000_000_000L;
        firstSeen = -1;
    }

    /** For a run without limits: tell the grader now and then that it goes on, and end it once the grader has gone. */
    synchronized void keepInTouch() {
        keepsInTouch = true;
    }

    synchronized void rest() {
        keepsInTouch = false;
        allowedNanoseconds = 0;
    }

    @Override
    public void run() {
        while (true) {
            try {
                sleep(POLL_MILLISECONDS);
                poll();
            } catch (OutOfMemoryError crowdedOut) {
                continue; // the watched thread meets the same error and deals with it
            } catch (InterruptedException | IOException gone) {
                Runtime.getRuntime().halt(1);
            }
        }
    }

    private synchronized void poll() throws IOException {
        if (keepsInTouch) {
            new Reply(Reply.QUESTION).text("alive").send(output);
        }
        if (allowedNanoseconds == 0) {
            return;
        }
        long now = ManagementFactory.getThreadMXBean().getThreadCpuTime(watchedThread);
        if (firstSeen < 0) {
            firstSeen = now;
        } else if (now - firstSeen > allowedNanoseconds) {
            new Reply(Reply.OUT_OF_TIME).send(output);
            Runtime.getRuntime().halt(0);
        }
    }
}
