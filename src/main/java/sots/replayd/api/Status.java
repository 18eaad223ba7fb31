package sots.replayd.api;

import java.util.List;

/** @param queue the runs that are not done, in the order of play */
public record Status(List<VmStatus> vms, List<RunView> queue) {}
