package sots.replayd.api;

import java.util.List;

/** The answer to {@code hold} and {@code release}. It is not {@code ok} if someone else has one of the VMs. */
public record Holding(boolean ok, List<VmStatus> vms) {}
