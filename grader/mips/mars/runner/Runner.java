import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import mars.Globals;
import mars.Settings;

/** Serves requests from standard input until it closes. protocol.py is the other end. */
public final class Runner {
    private static final int ASSEMBLE = 1;
    private static final int RUN = 2;
    private static final int RUN_ATTACHED = 3;

    public static void main(String[] arguments) {
        // MARS prints to System.out, so the real streams are set aside for the protocol.
        PrintStream log = System.err;
        DataInputStream input =
                new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in), 1 << 16));
        OutputStream output = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
        System.setOut(log);
        try {
            serve(input, output);
            Runtime.getRuntime().halt(0);
        } catch (Throwable failure) {
            failure.printStackTrace(log);
            Runtime.getRuntime().halt(1);
        }
    }

    private static void serve(DataInputStream input, OutputStream output) throws Exception {
        startMars();
        Watchdog watchdog = new Watchdog(output);
        Internals internals = new Internals();
        Machine machine = new Machine(internals);
        new Reply(Reply.READY).text(Globals.version).send(output);

        Code code = null;
        for (Request request = Request.read(input); request != null; request = Request.read(input)) {
            int kind = request.word();
            int cpuSeconds = request.word();
            if (kind == ASSEMBLE) {
                watchdog.allow(cpuSeconds);
                code = new Code(request, internals);
                Reply reply = code.describe();
                watchdog.rest();
                reply.send(output);
            } else if (kind == RUN) {
                for (int remaining = request.word(); remaining > 0; remaining--) {
                    watchdog.allow(cpuSeconds);
                    Reply reply = machine.run(code, new Job(request, null));
                    watchdog.rest();
                    reply.send(output);
                }
            } else if (kind == RUN_ATTACHED) {
                watchdog.keepInTouch();
                Reply reply = machine.run(code, new Job(request, new Host(input, output)));
                watchdog.rest();
                reply.send(output);
            } else {
                throw new IOException("unknown request " + kind);
            }
        }
    }

    private static void startMars() {
        Globals.initialize(false);
        // Preferences saved by the MARS window apply to its API too. Each program brings its other settings.
        for (int setting : new int[] {Settings.BARE_MACHINE_ENABLED, Settings.SELF_MODIFYING_CODE_ENABLED}) {
            Globals.getSettings().setBooleanSettingNonPersistent(setting, false);
        }
    }
}
