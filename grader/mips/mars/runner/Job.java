import java.util.HashMap;
import java.util.Map;

/** The state that one run starts from. See Job in job.py. */
final class Job {
    final int entry; // an index into the program's functions, or -1 for the program's start
    final boolean isCall;
    final int returnAddress;
    final long maxInstructions;
    final long maxSyscallBytes;
    final int maxOutputBytes;
    final int heapEnd;
    final int scratchStart;
    final int scratchSize;
    final int[] registers;
    final int[] stackPage;
    final Map<Integer, int[]> memory = new HashMap<>();
    final Map<String, byte[]> files = new HashMap<>();
    final byte[] stdin;
    final int[] floats; // none, or all of them
    final boolean hasScript;
    final boolean hasKeyboard;
    final int[] keys; // a code, a frame and a time for each
    final int[] stop; // none, or a frame and a time
    final int screenStart;
    final int screenSize;
    final Host host; // null unless the job is run by hand

    Job(Request request, Host host) {
        this.host = host;
        entry = request.word();
        isCall = request.word() != 0;
        returnAddress = request.word();
        maxInstructions = request.doubleWord();
        maxSyscallBytes = request.doubleWord();
        maxOutputBytes = request.word();
        heapEnd = request.word();
        scratchStart = request.word();
        scratchSize = request.word();
        registers = request.words();
        stackPage = request.words();
        for (int remaining = request.word(); remaining > 0; remaining--) {
            memory.put(request.word(), request.words());
        }
        for (int remaining = request.word(); remaining > 0; remaining--) {
            files.put(request.text(), request.bytes());
        }
        stdin = request.bytes();
        floats = request.words();
        hasScript = request.word() != 0;
        hasKeyboard = hasScript && request.word() != 0;
        keys = hasScript ? request.words() : new int[0];
        stop = hasScript ? request.words() : new int[0];
        screenStart = request.word();
        screenSize = request.word();
    }

    boolean isScratch(int address) {
        return Integer.compareUnsigned(address - scratchStart, scratchSize) < 0;
    }
}
