package sots.replayd.shim;

import sots.replayd.store.Sha;

/** A DLL with its parsed shim.cfg. The same DLL with one hook set differently is another build. */
public record Build(Sha dll, ShimConfig config) {
    public Build with(ShimConfig other) {
        return new Build(dll, other);
    }

    public String describe() {
        return "DLL " + dll.brief() + " with " + (config.entries().isEmpty() ? "no shim.cfg" : config.entries());
    }
}
