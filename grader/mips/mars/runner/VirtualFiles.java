import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import mars.util.SystemIO;

/** The console and the only files that a job can see, all in memory. */
final class VirtualFiles {
    private static final int READ = 0;
    private static final int APPEND = 9;
    private static final int MAX_NAME_LENGTH = 255;
    private static final int MAX_FILES = 256;
    private static final int LARGEST_HOST_READ = 1 << 22;

    private final Job job;
    private final Internals internals;
    private final Map<String, Content> contents = new HashMap<>();
    private final TreeSet<String> written = new TreeSet<>();
    private final Content stdout = new Content();
    private final Content stderr = new Content();
    private final List<int[]> reads = new ArrayList<>(); // see Read in job.py
    private long outputBytes;

    VirtualFiles(Job job, Internals internals) throws ReflectiveOperationException {
        this.job = job;
        this.internals = internals;
        job.files.forEach((name, bytes) -> contents.computeIfAbsent(name, absent -> new Content()).append(bytes));
        System.setIn(job.host == null ? new ByteArrayInputStream(job.stdin) : job.host.stdin());
        System.setOut(console(stdout));
        System.setErr(console(stderr));
        internals.forgetBufferedInput();
        SystemIO.resetFiles(); // after the streams are set, because it binds descriptors 0 to 2
    }

    /** As in stock MARS, a file that cannot be opened still holds its descriptor and its name. */
    int open(String name, int flags) throws ReflectiveOperationException {
        int descriptor = internals.reserveDescriptor(name, flags);
        if (descriptor < 0) {
            return -1;
        }
        Object stream = job.host == null ? openInMemory(name.replaceFirst("^\\./", ""), flags) : openOnHost(name, flags);
        if (stream == null) {
            return -1;
        }
        internals.attach(descriptor, stream);
        return descriptor;
    }

    private Object openInMemory(String name, int flags) {
        if (flags == READ) {
            return contents.containsKey(name) ? new Reader(contents.get(name)) : null;
        }
        boolean isPlain = !name.isEmpty() && !name.contains("/") && name.length() <= MAX_NAME_LENGTH;
        if (!contents.containsKey(name) && !(isPlain && contents.size() < MAX_FILES)) {
            return null;
        }
        Content content = contents.computeIfAbsent(name, absent -> new Content());
        if (flags != APPEND) {
            content.reset();
        }
        written.add(name);
        return new Writer(content, name);
    }

    private Object openOnHost(String name, int flags) {
        Content content = new Content();
        if (flags != READ) {
            return job.host.openForWriting(name, flags == APPEND) ? new Writer(content, name) : null;
        }
        byte[] data = job.host.readFile(name);
        if (data == null) {
            return null;
        }
        content.append(data);
        return new Reader(content);
    }

    /** No single read can give more than this. */
    int largestSize() {
        int largest = job.host == null ? job.stdin.length : LARGEST_HOST_READ;
        for (Content content : contents.values()) {
            largest = Math.max(largest, content.size());
        }
        return largest;
    }

    void showOutput() {
        if (job.host != null) {
            show(1, stdout);
            show(2, stderr);
        }
    }

    private void show(int descriptor, Content content) {
        if (content.size() > 0) {
            job.host.write(descriptor, content.toByteArray());
            content.reset();
        }
    }

    void noteRead(int size) {
        reads.add(new int[] {stdout.size(), size});
    }

    /** Like MARS's own reads, this crashes at the end of the input. */
    String readLine() {
        noteRead(0);
        try {
            String line = internals.input().readLine();
            if (line != null) {
                return line;
            }
        } catch (IOException | ReflectiveOperationException failure) {
            throw new AssertionError(failure);
        }
        throw new IllegalStateException("there is no more input");
    }

    /** One character, of which a line's end is always LF. This crashes at the end of the input too. */
    int readKey() {
        try {
            BufferedReader input = internals.input();
            input.mark(2);
            int first = input.read();
            String key = first < 0 ? "" : String.valueOf((char) first);
            if (first == '\r') {
                input.reset();
                input.readLine(); // it passes over an LF that follows
                key = "\n";
            } else if (Character.isHighSurrogate((char) first)) {
                key += (char) input.read();
            }
            noteRead(key.getBytes(StandardCharsets.UTF_8).length);
            return key.charAt(0);
        } catch (IOException | ReflectiveOperationException failure) {
            throw new AssertionError(failure);
        }
    }

    boolean hasPrinted() {
        return stdout.size() + stderr.size() > 0;
    }

    boolean isOverLimit() {
        return outputBytes > job.maxOutputBytes;
    }

    Reply describe(Reply reply) {
        reply.bytes(stdout.toByteArray()).bytes(stderr.toByteArray()).word(written.size());
        written.forEach(name -> reply.text(name).bytes(contents.get(name).toByteArray()));
        reply.word(reads.size());
        reads.forEach(read -> reply.word(read[0]).word(read[1]));
        return reply;
    }

    private void put(Content content, int value) {
        if (job.host != null || ++outputBytes <= job.maxOutputBytes) {
            content.write(value);
        }
    }

    private PrintStream console(Content content) {
        OutputStream counted = new OutputStream() {
            @Override
            public void write(int value) {
                put(content, value);
            }
        };
        try {
            return new PrintStream(counted, false, "UTF-8");
        } catch (UnsupportedEncodingException impossible) {
            throw new AssertionError(impossible);
        }
    }

    private static final class Content extends ByteArrayOutputStream {
        void append(byte[] bytes) {
            write(bytes, 0, bytes.length);
        }

        int copy(int position, byte[] target, int offset, int length) {
            int copied = Math.max(0, Math.min(length, count - position));
            System.arraycopy(buf, Math.min(position, count), target, offset, copied);
            return copied;
        }
    }

    // MARS casts its streams to the file classes when it closes them, so these two extend those.
    private static final class Reader extends FileInputStream {
        private final Content content;
        private int position;

        Reader(Content content) {
            super(new FileDescriptor());
            this.content = content;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            int copied = content.copy(position, target, offset, length);
            position += copied;
            return copied;
        }

        @Override
        public void close() {}
    }

    private final class Writer extends FileOutputStream {
        private final Content content;
        private final String name;

        Writer(Content content, String name) {
            super(new FileDescriptor());
            this.name = name;
            this.content = content;
        }

        @Override
        public void write(int value) {
            put(content, value);
        }

        @Override
        public void flush() { // MARS calls this at the end of each write
            if (job.host != null) {
                job.host.appendToFile(name, content.toByteArray());
                content.reset();
            }
        }

        @Override
        public void close() {}
    }
}
