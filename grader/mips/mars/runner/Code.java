import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import mars.ErrorList;
import mars.ErrorMessage;
import mars.Globals;
import mars.MIPSprogram;
import mars.ProcessingException;
import mars.ProgramStatement;
import mars.Settings;
import mars.assembler.Assembler;
import mars.assembler.SourceLine;
import mars.assembler.TokenList;
import mars.assembler.TokenTypes;
import mars.assembler.Tokenizer;
import mars.mips.hardware.AccessNotice;
import mars.mips.hardware.Memory;
import mars.mips.hardware.MemoryAccessNotice;
import mars.mips.hardware.MemoryConfigurations;
import mars.mips.hardware.RegisterFile;
import mars.mips.instructions.BasicInstruction;
import mars.mips.instructions.SimulationCode;

/** A program that MARS assembled once, kept apart from MARS's memory so that every job can use it. */
final class Code {
    /** One basic instruction. Its line counts from 0 through all of the program's units; -1 is none. */
    static final class Step {
        final ProgramStatement statement;
        final SimulationCode action;
        final boolean isLoad; // of those kinds that a device notices
        final boolean isStore;
        final boolean isSyscall;
        final int line;
        int lastRun; // the number of the last run that executed it
        int times; // in that run

        Step(ProgramStatement statement, int line) {
            this.statement = statement;
            this.action = ((BasicInstruction) statement.getInstruction()).getSimulationCode();
            String name = statement.getInstruction().getName();
            this.isLoad = LOADS.contains(name);
            this.isStore = STORES.contains(name);
            this.isSyscall = name.equals("syscall");
            this.line = line;
        }
    }

    private static final List<String> LOADS = Arrays.asList("lw", "lh", "lhu", "lb", "lbu");
    private static final List<String> STORES = Arrays.asList("sw", "sh", "sb");
    private static final int DENSE_TEXT_WORDS = 1 << 16;

    final int start;
    final boolean hasDelaySlots;
    final boolean readsKeys; // for syscall 12, in place of lines
    final int[] functions; // addresses, or -1
    final Map<Integer, Integer> data = new HashMap<>(); // the words that directives filled, by address

    private final Step[] denseText = new Step[DENSE_TEXT_WORDS];
    private final Map<Integer, Step> otherText = new HashMap<>();
    private final List<ErrorMessage> messages = new ArrayList<>();
    private int externEnd;
    private int staticDataEnd;
    private String breakdown = "";

    Code(Request request, Internals internals) throws Exception {
        MemoryConfigurations.setCurrentConfiguration(MemoryConfigurations.getConfigurationByName(request.text()));
        externEnd = Memory.externBaseAddress;
        staticDataEnd = Memory.dataBaseAddress;
        hasDelaySlots = request.word() != 0;
        Globals.getSettings().setBooleanSettingNonPersistent(Settings.DELAYED_BRANCHING_ENABLED, hasDelaySlots);
        boolean startsAtMain = request.word() != 0;
        readsKeys = request.word() != 0;

        ArrayList<MIPSprogram> units = new ArrayList<>();
        int firstLine = 0;
        for (int remaining = request.word(); remaining > 0; remaining--) {
            MIPSprogram unit = new MIPSprogram();
            internals.name(unit, Integer.toString(firstLine)); // so that a message leads back to its unit
            ArrayList<SourceLine> lines = new ArrayList<>();
            for (String line : request.text().split("\n", -1)) {
                lines.add(new SourceLine(line, unit, lines.size() + 1));
            }
            unit.setSourceLineList(lines);
            units.add(unit);
            firstLine += lines.size();
        }
        try {
            assemble(units, internals);
        } catch (ProcessingException refusal) {
            keep(refusal.errors());
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError crash) {
            units.clear();
            breakdown = crash.getClass().getSimpleName();
        }
        RegisterFile.initializeProgramCounter(startsAtMain);
        start = RegisterFile.getProgramCounter();
        functions = new int[request.word()];
        for (int index = 0; index < functions.length; index++) {
            String label = request.text();
            boolean hasLabels = !units.isEmpty() && units.get(0).getLocalSymbolTable() != null;
            int address = hasLabels ? units.get(0).getLocalSymbolTable().getAddressLocalOrGlobal(label) : -1;
            functions[index] = Memory.inTextSegment(address) ? address : -1;
        }
    }

    /** The instruction at an address, or null. */
    Step at(int address) {
        int index = Integer.rotateRight(address - Memory.textBaseAddress, 2); // unaligned is out of range
        return index >= 0 && index < DENSE_TEXT_WORDS ? denseText[index] : otherText.get(address);
    }

    Reply describe() {
        Reply reply = new Reply(Reply.ASSEMBLY).text(breakdown).word(messages.size());
        for (ErrorMessage message : messages) {
            // Within a macro, the history starts with the line of the outermost call.
            String history = message.getMacroExpansionHistory();
            int line = history.isEmpty() ? message.getLine() : Integer.parseInt(history.split("->")[0]);
            reply.word(message.isWarning() ? 1 : 0).word(programLine(message.getFilename(), line));
            reply.word(history.isEmpty() ? message.getPosition() : 0).text(message.getMessage());
        }
        for (int address : functions) {
            reply.word(address == -1 ? 0 : 1);
        }
        return reply.word(externEnd).word(staticDataEnd);
    }

    @SuppressWarnings("deprecation") // Observer is how MARS reports stores
    private void assemble(ArrayList<MIPSprogram> units, Internals internals) throws Exception {
        for (MIPSprogram unit : units) {
            refuseIncludes(unit);
            unit.tokenize();
        }
        Globals.memory.deleteObservers();
        Globals.memory.addObserver((source, event) -> {
            MemoryAccessNotice notice = (MemoryAccessNotice) event;
            if (notice.getAccessType() == AccessNotice.WRITE) {
                data.put(notice.getAddress() & ~3, 0);
                data.put(notice.getAddress() + notice.getLength() - 1 & ~3, 0);
            }
        });
        Assembler assembler = new Assembler();
        List<?> statements = assembler.assemble(units, true, false);
        Globals.memory.deleteObservers();
        keep(assembler.getErrorList());
        for (Map.Entry<Integer, Integer> word : data.entrySet()) {
            word.setValue(Globals.memory.getRawWord(word.getKey()));
        }
        for (Object item : statements) {
            ProgramStatement statement = (ProgramStatement) item;
            Step step = new Step(statement, programLine(statement.getSourceFile(), statement.getSourceLine()));
            int index = (statement.getAddress() - Memory.textBaseAddress) >>> 2;
            if (index < DENSE_TEXT_WORDS) {
                denseText[index] = step;
            } else {
                otherText.put(statement.getAddress(), step);
            }
        }
        externEnd = internals.externEnd(assembler);
        staticDataEnd = internals.staticDataEnd(assembler);
    }

    /** The grader has expanded the includes. One that only MARS's tokenizer sees must not reach the disk. */
    private static void refuseIncludes(MIPSprogram unit) throws ProcessingException {
        for (SourceLine line : unit.getSourceLineList()) {
            if (!line.getSource().toUpperCase(Locale.ROOT).contains("NCLUDE")) {
                continue;
            }
            TokenList tokens = new Tokenizer().tokenizeLine(unit, line.getLineNumber(), line.getSource(), false);
            for (int index = 1; index < tokens.size(); index++) {
                if (tokens.get(index - 1).getValue().equalsIgnoreCase(".include")
                        && tokens.get(index).getType() == TokenTypes.QUOTED_STRING) {
                    ErrorList errors = new ErrorList();
                    errors.add(new ErrorMessage(unit, line.getLineNumber(), 0, "put .include on a line of its own"));
                    throw new ProcessingException(errors);
                }
            }
        }
    }

    private void keep(ErrorList list) {
        for (Object message : list.getErrorMessages()) {
            messages.add((ErrorMessage) message);
        }
    }

    private static int programLine(String unitName, int line) {
        return unitName == null || unitName.isEmpty() || line < 1 ? -1 : Integer.parseInt(unitName) + line - 1;
    }
}
