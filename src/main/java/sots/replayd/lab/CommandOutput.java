package sots.replayd.lab;

/** What a command printed. Windows translates it and writes it in the console's code page, so rely on ASCII alone. */
public record CommandOutput(int exit, String out, String err) {
    public String said() {
        return ("exit " + exit + ": " + out.strip() + " " + err.strip()).strip().replaceAll("\\s+", " ");
    }

    public CommandOutput orThrow(String command) {
        if (exit != 0) {
            throw new LabFault(LabFault.Severity.PASSING, "`" + command + "` failed with " + said());
        }
        return this;
    }
}
