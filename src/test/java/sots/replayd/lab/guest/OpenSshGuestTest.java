package sots.replayd.lab.guest;

import java.io.IOException;
import java.nio.file.Path;
import sots.replayd.LabTest;
import sots.replayd.lab.Sshd;

@LabTest
class OpenSshGuestTest extends GuestContract {
    @Override
    Guest start(Path folder) throws IOException {
        Sshd sshd = new Sshd(folder);
        return new Guest(sshd.vm(""), sshd.game, sshd);
    }
}
