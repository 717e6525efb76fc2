import java.io.BufferedReader;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Random;
import mars.MIPSprogram;
import mars.assembler.Assembler;
import mars.mips.hardware.Memory;
import mars.mips.hardware.RegisterFile;
import mars.mips.instructions.syscalls.RandomStreams;
import mars.simulator.DelayedBranch;
import mars.util.SystemIO;

/** Everything private to MARS that the runner touches. A jar without one of these fails at start. */
final class Internals {
    private static final int NO_BRANCH = 0;
    private static final int IN_DELAY_SLOT = 2;

    private final Field programName = field(MIPSprogram.class, "filename");
    private final Field externAddress = field(Assembler.class, "externAddress");
    private final Field dataAddress = field(Assembler.class, "dataAddress");
    private final Field userAndKernelAddress = field(dataAddress.getType(), "address");
    private final Field stackPages = field(Memory.class, "stackBlockTable");
    private final Field inputReader = field(SystemIO.class, "inputReader");
    private final Field randomStreams = field(RandomStreams.class, "randomStreams");
    private final Field delayState = field(DelayedBranch.class, "state");
    private final Field delayedTarget = field(DelayedBranch.class, "branchTargetAddress");
    private final Method openInput = SystemIO.class.getDeclaredMethod("getInputReader");
    private final Class<?> fileTable = Class.forName("mars.util.SystemIO$FileIOData");
    private final Method nowOpening = fileTable.getDeclaredMethod("nowOpening", String.class, int.class);
    private final Method setStream = fileTable.getDeclaredMethod("setStreamInUse", int.class, Object.class);

    Internals() throws ReflectiveOperationException {
        openInput.setAccessible(true);
        nowOpening.setAccessible(true);
        setStream.setAccessible(true);
    }

    void name(MIPSprogram program, String name) throws ReflectiveOperationException {
        programName.set(program, name);
    }

    int externEnd(Assembler assembler) throws ReflectiveOperationException {
        return externAddress.getInt(assembler);
    }

    int staticDataEnd(Assembler assembler) throws ReflectiveOperationException {
        return ((int[]) userAndKernelAddress.get(dataAddress.get(assembler)))[0];
    }

    int[][] stackPages(Memory memory) throws ReflectiveOperationException {
        return (int[][]) stackPages.get(memory);
    }

    boolean isBranchPending() throws ReflectiveOperationException {
        return delayState.getInt(null) != NO_BRANCH;
    }

    /** What MARS's own loop does after each instruction, when branches are delayed. */
    void advanceDelayedBranch() throws ReflectiveOperationException {
        if (delayState.getInt(null) == IN_DELAY_SLOT) {
            RegisterFile.initializeProgramCounter(delayedTarget.getInt(null));
            forgetDelayedBranch();
        } else if (isBranchPending()) {
            delayState.setInt(null, IN_DELAY_SLOT);
        }
    }

    void forgetDelayedBranch() throws ReflectiveOperationException {
        delayState.setInt(null, NO_BRANCH);
    }

    /** The reader that MARS's own syscalls take their lines from. */
    BufferedReader input() throws ReflectiveOperationException {
        return (BufferedReader) openInput.invoke(null);
    }

    void forgetBufferedInput() throws ReflectiveOperationException {
        inputReader.set(null, null);
    }

    @SuppressWarnings("unchecked")
    Map<Integer, Random> randomStreams() throws ReflectiveOperationException {
        return (Map<Integer, Random>) randomStreams.get(null);
    }

    /** Takes a descriptor by MARS's own rules, without opening anything. Returns -1 if it refuses. */
    int reserveDescriptor(String name, int flags) throws ReflectiveOperationException {
        try {
            return (Integer) nowOpening.invoke(null, name, flags);
        } catch (InvocationTargetException tableIsFull) {
            throw new IllegalStateException(tableIsFull);
        }
    }

    void attach(int descriptor, Object stream) throws ReflectiveOperationException {
        setStream.invoke(null, descriptor, stream);
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
