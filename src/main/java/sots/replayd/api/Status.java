package sots.replayd.api;

import java.util.List;
import sots.replayd.run.Report;
import sots.replayd.run.VmStatus;

/** @param queue the runs that are not done, oldest first */
public record Status(List<VmStatus> vms, List<Report> queue) {}
