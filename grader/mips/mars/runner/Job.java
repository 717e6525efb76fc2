import java.util.HashMap;
import java.util.Map;

/** The state that one run starts from. See Job in job.py. */
final class Job {
    final int entry; // an index into the program's functions, or -1 for the first instruction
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
    final Host host; // null unless the job is run by hand

    Job(Request request, Host host) {
        this.host = host;
        entry = request.word();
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
    }

    boolean isScratch(int address) {
        return Integer.compareUnsigned(address - scratchStart, scratchSize) < 0;
    }
}
