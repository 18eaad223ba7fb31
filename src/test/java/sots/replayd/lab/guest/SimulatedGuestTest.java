package sots.replayd.lab.guest;

import java.nio.file.Path;
import sots.replayd.LabTest;
import sots.replayd.lab.Fixtures;
import sots.replayd.sim.SimLab;
import sots.replayd.sim.SimSettings;

@LabTest
class SimulatedGuestTest extends GuestContract {
    @Override
    Guest start(Path folder) {
        SimLab lab = SimLab.start(folder, SimSettings.defaults());
        return new Guest(Fixtures.vm(lab.config()), lab.vm(140).disk().resolve("SOTS"), lab);
    }
}
