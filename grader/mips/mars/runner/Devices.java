import mars.mips.hardware.Coprocessor0;
import mars.mips.hardware.Memory;
import mars.mips.hardware.RegisterFile;
import mars.simulator.Exceptions;

/** The keyboard and display, since MARS's own tool needs a window. simulator/devices.py is the same. */
final class Devices {
    static final int NO_INTERRUPT = 0;

    private static final int READY = 1;
    private static final int INTERRUPTS = 2;
    private static final int DISPLAY_BUSY_INSTRUCTIONS = 5;
    private static final int INSTRUCTIONS_BETWEEN_TRIES = 100;
    private static final long NEVER = Long.MAX_VALUE;

    private final int keyboard = Memory.memoryMapBaseAddress;
    private final int key = keyboard + 4;
    private final int display = keyboard + 8;
    private final int character = keyboard + 12;
    private final boolean isPluggedIn;
    private final Timeline timeline;
    private long displayReadyAt = NEVER;
    private long nextTry = NEVER;
    private int framesSeen;

    Devices(Job job, Timeline timeline) {
        this.timeline = timeline;
        isPluggedIn = job.hasKeyboard;
        if (isPluggedIn) {
            setReady(display);
        }
    }

    /** Returns whether the instruction puts a character on the display. */
    boolean before(Code.Step step, int instruction, long executed) throws Timeline.Stopped {
        if (!isPluggedIn || !step.isLoad && !step.isStore) {
            return false;
        }
        int[] operands = step.statement.getOperands();
        int address = RegisterFile.getValue(operands[2]) + (short) operands[1];
        if (step.isLoad && (address == keyboard || address == key)) {
            look(address, instruction, executed);
        }
        if (step.isLoad || address != character || (Unnoticed.word(display) & READY) == 0) {
            return false;
        }
        clearReady(display);
        System.out.print((char) (RegisterFile.getValue(operands[0]) & 0xff));
        displayReadyAt = executed + DISPLAY_BUSY_INSTRUCTIONS;
        return true;
    }

    private void look(int address, int instruction, long executed) throws Timeline.Stopped {
        if ((Unnoticed.word(keyboard) & READY) == 0) {
            if (!timeline.isKeyDue()) {
                timeline.lookInVain(instruction, executed);
            }
            if (timeline.isKeyDue() && !mayInterrupt(keyboard)) {
                type();
            }
        }
        if (address == key) {
            clearReady(keyboard);
        }
    }

    long alarm() {
        return framesSeen != timeline.frames ? 0 : Math.min(timeline.nextTick, Math.min(displayReadyAt, nextTry));
    }

    /** Returns the cause code of an interrupt, if one comes before the next instruction. */
    int attend(long executed) throws Timeline.Stopped {
        if (executed >= timeline.nextTick) {
            timeline.tick(executed, Machine.registers(), wantsInterrupts(keyboard));
        }
        if (framesSeen != timeline.frames) {
            framesSeen = timeline.frames;
            nextTry = executed;
        }
        if (executed >= displayReadyAt) {
            displayReadyAt = NEVER;
            setReady(display);
            if (mayInterrupt(display)) {
                return Exceptions.EXTERNAL_INTERRUPT_DISPLAY;
            }
        }
        if (executed >= nextTry) {
            nextTry = NEVER;
            if (timeline.isKeyDue() && mayInterrupt(keyboard)) {
                type();
                return Exceptions.EXTERNAL_INTERRUPT_KEYBOARD;
            }
            if (timeline.isKeyDue() && wantsInterrupts(keyboard)) {
                nextTry = executed + INSTRUCTIONS_BETWEEN_TRIES;
            }
        }
        return NO_INTERRUPT;
    }

    private void type() {
        Unnoticed.setWord(key, timeline.takeKey());
        setReady(keyboard);
    }

    private boolean wantsInterrupts(int control) {
        return isPluggedIn && (Unnoticed.word(control) & ~READY) != 0;
    }

    private boolean mayInterrupt(int control) {
        return wantsInterrupts(control) && (Coprocessor0.getValue(Coprocessor0.STATUS) & 3) == 1;
    }

    private static void setReady(int control) {
        Unnoticed.setWord(control, Unnoticed.word(control) | READY);
    }

    private static void clearReady(int control) {
        Unnoticed.setWord(control, Unnoticed.word(control) & INTERRUPTS);
    }
}
