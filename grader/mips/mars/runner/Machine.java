import java.util.HashMap;
import java.util.Map;
import mars.ErrorMessage;
import mars.Globals;
import mars.ProcessingException;
import mars.mips.hardware.AccessNotice;
import mars.mips.hardware.AddressErrorException;
import mars.mips.hardware.Coprocessor0;
import mars.mips.hardware.Coprocessor1;
import mars.mips.hardware.Memory;
import mars.mips.hardware.MemoryAccessNotice;
import mars.mips.hardware.RegisterFile;
import mars.simulator.Exceptions;

/** Runs a job on MARS's own instructions, from a clean state, and takes the dump. */
final class Machine {
    /** Named as in Ending in job.py. */
    private enum Ending { RETURNED, EXITED, RAN_OFF_END, STOPPED, FAULT, STEP_LIMIT, OUTPUT_LIMIT, SYSCALL_LIMIT }

    private static final int GENERAL_REGISTERS = 32;
    private static final int SERVICES_RECORDED = 256;

    private final Internals internals;
    private final Map<Integer, Code.Step> lastStores = new HashMap<>();
    private final Map<Integer, Code.Step> firstSyscalls = new HashMap<>();
    private int runNumber;
    private Code.Step current;
    private Code.Step firstOutput;
    private long instructions;
    private long syscallBytes;
    private String faultMessage;
    private int faultValue;

    Machine(Internals internals) {
        this.internals = internals;
    }

    Reply run(Code code, Job job) throws Exception {
        reset(code, job);
        Syscalls syscalls = new Syscalls(job, code.readsKeys, internals);
        Ending ending;
        try {
            ending = execute(code, job, syscalls);
        } catch (Timeline.Stopped stopped) {
            ending = Ending.STOPPED;
        }
        syscalls.show();
        Globals.memory.deleteObservers();
        if (ending == Ending.STEP_LIMIT) {
            lastStores.clear();
        }

        Reply reply = new Reply(Reply.DUMP).text(ending.name()).word(line(current)).word(line(firstOutput));
        reply.doubleWord(instructions).word(Globals.exitCode).word(Memory.heapAddress).word(faultValue);
        for (int word : registers()) {
            reply.word(word);
        }
        reply.text(faultMessage).word(lastStores.size());
        for (Map.Entry<Integer, Code.Step> store : lastStores.entrySet()) {
            reply.word(store.getKey()).word(Globals.memory.getRawWord(store.getKey())).word(store.getValue().line);
        }
        if (job.floats.length == 0) {
            reply.word(0);
        } else {
            reply.word(2).word(Coprocessor1.getValue(0)).word(Coprocessor1.getValue(1));
        }
        reply.word(firstSyscalls.size());
        for (Map.Entry<Integer, Code.Step> use : firstSyscalls.entrySet()) {
            reply.word(use.getKey()).word(use.getValue().line);
        }
        for (int address : code.functions) {
            Code.Step first = code.at(address);
            reply.word(first != null && first.lastRun == runNumber ? first.times : 0);
        }
        return syscalls.describe(reply);
    }

    @SuppressWarnings("deprecation") // Observer is how MARS reports stores
    private void reset(Code code, Job job) throws AddressErrorException, ReflectiveOperationException {
        runNumber++;
        current = firstOutput = null;
        instructions = faultValue = Globals.exitCode = 0;
        syscallBytes = 0;
        faultMessage = "";
        lastStores.clear();
        firstSyscalls.clear();

        Globals.memory.deleteObservers();
        Globals.memory.clear();
        Stack stack = new Stack(internals.stackPages(Globals.memory), job.stackPage);
        for (Map.Entry<Integer, Integer> word : code.data.entrySet()) {
            Globals.memory.setRawWord(word.getKey(), word.getValue());
            stack.afterStore(word.getKey());
        }
        for (Map.Entry<Integer, int[]> segment : job.memory.entrySet()) {
            int address = segment.getKey();
            for (int word : segment.getValue()) {
                Globals.memory.setRawWord(address, word);
                stack.afterStore(address);
                address += 4;
            }
        }
        Globals.memory.addObserver((source, event) -> {
            if (Unnoticed.isAtWork) {
                return;
            }
            MemoryAccessNotice notice = (MemoryAccessNotice) event;
            syscallBytes += current.isSyscall ? 1 : 0; // syscalls go byte by byte
            if (notice.getAccessType() == AccessNotice.WRITE) {
                stack.afterStore(notice.getAddress());
                if (!job.isScratch(notice.getAddress())) {
                    lastStores.put(notice.getAddress() & ~3, current);
                }
            }
        });

        internals.forgetDelayedBranch();
        RegisterFile.resetRegisters();
        Coprocessor0.resetRegisters();
        Coprocessor1.resetRegisters();
        for (int index = 0; index < job.floats.length; index++) {
            Coprocessor1.updateRegister(index, job.floats[index]);
        }
        for (int index = 1; index < job.registers.length; index++) {
            RegisterFile.updateRegister(registerNumber(index), job.registers[index]);
        }
        RegisterFile.initializeProgramCounter(job.entry < 0 ? code.start : code.functions[job.entry]);
    }

    private Ending execute(Code code, Job job, Syscalls syscalls) throws ReflectiveOperationException, Timeline.Stopped {
        Devices devices = job.hasScript ? new Devices(job, syscalls.timeline) : null;
        while (true) {
            int address = RegisterFile.getProgramCounter();
            if (address == job.returnAddress && job.isCall) {
                return Ending.RETURNED;
            }
            Code.Step step = code.at(address);
            if (step == null) {
                boolean isText = Memory.inTextSegment(address) || Memory.inKernelTextSegment(address);
                return isText && address % 4 == 0 ? Ending.RAN_OFF_END : fault("bad jump", address);
            }
            if (instructions == job.maxInstructions) {
                return Ending.STEP_LIMIT;
            }
            if (devices != null && instructions >= devices.alarm() && !internals.isBranchPending()) {
                int cause = devices.attend(instructions);
                if (cause != Devices.NO_INTERRUPT) {
                    if ((step = code.at(Memory.exceptionHandlerAddress)) == null) {
                        return fault("interrupt", 0);
                    }
                    RegisterFile.initializeProgramCounter(address + 4); // MARS takes 4 off for the EPC
                    Exceptions.setRegisters(cause);
                    address = Memory.exceptionHandlerAddress;
                }
            }
            instructions++;
            current = step;
            step.times = step.lastRun == runNumber ? step.times + 1 : 1;
            step.lastRun = runNumber;
            RegisterFile.initializeProgramCounter(address + 4);
            int service = step.isSyscall ? RegisterFile.getValue(Syscalls.V0) : 0;
            boolean mayPrint = step.isSyscall || devices != null && devices.before(step, address, instructions - 1);
            try {
                if (step.isSyscall) {
                    if (service >= 0 && service < SERVICES_RECORDED) {
                        firstSyscalls.putIfAbsent(service, step);
                    }
                    syscalls.perform(service, step, instructions - 1);
                } else if (!mayPrint || !syscalls.files.isOverLimit()) {
                    step.action.simulate(step.statement);
                }
            } catch (ProcessingException stop) {
                if (stop.errors() == null) {
                    return Ending.EXITED;
                }
                if (code.at(Memory.exceptionHandlerAddress) == null) {
                    String message = ((ErrorMessage) stop.errors().getErrorMessages().get(0)).getMessage();
                    int cause = Coprocessor0.getValue(Coprocessor0.CAUSE) >> 2 & 31;
                    boolean isAddress = message.contains("address") || message.contains("text segment");
                    return fault(cause + " " + message, isAddress ? Coprocessor0.getValue(Coprocessor0.VADDR) : service);
                }
                RegisterFile.initializeProgramCounter(Memory.exceptionHandlerAddress);
            } catch (RuntimeException crash) {
                // Stock MARS dies here with a Java stack trace.
                return fault(step.isSyscall ? "crashed syscall" : "crashed", service);
            } finally {
                if (mayPrint) {
                    syscalls.files.showOutput();
                    firstOutput = firstOutput == null && syscalls.files.hasPrinted() ? step : firstOutput;
                }
            }
            if (code.hasDelaySlots) {
                internals.advanceDelayedBranch();
            }
            if (mayPrint && syscalls.files.isOverLimit()) {
                return Ending.OUTPUT_LIMIT;
            }
            if (step.isSyscall && syscallBytes > job.maxSyscallBytes) {
                return Ending.SYSCALL_LIMIT;
            }
        }
    }

    private Ending fault(String message, int value) {
        faultMessage = message;
        faultValue = value;
        return Ending.FAULT;
    }

    /** The general ones, then HI and LO. */
    static int[] registers() {
        int[] words = new int[GENERAL_REGISTERS + 2];
        for (int index = 0; index < words.length; index++) {
            words[index] = RegisterFile.getValue(registerNumber(index));
        }
        return words;
    }

    /** MARS numbers HI and LO 33 and 34. */
    private static int registerNumber(int index) {
        return index < GENERAL_REGISTERS ? index : index + 1;
    }

    private static int line(Code.Step step) {
        return step == null ? -1 : step.line;
    }
}
