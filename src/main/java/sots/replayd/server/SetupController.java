package sots.replayd.server;

import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import sots.replayd.api.Diagnosis;
import sots.replayd.run.RunContext;
import sots.replayd.screen.Point;
import sots.replayd.setup.Check;
import sots.replayd.setup.Doctor;
import sots.replayd.setup.Lab;
import sots.replayd.setup.Operator;
import sots.replayd.store.Refusal;

/** Getting a lab ready: the doctor, and the operator's part in calibration. */
@RestController
@RequestMapping("/api")
class SetupController {
    private final RunContext context;
    private final Lab lab;

    SetupController(RunContext context, Lab lab) {
        this.context = context;
        this.lab = lab;
    }

    @GetMapping("/doctor")
    Diagnosis doctor() {
        List<Check> checks = Doctor.examine(context.home(), lab.settings(), lab::recipe, lab.screens());
        return new Diagnosis(checks.stream().allMatch(Check::ok), checks);
    }

    /** 204 while calibration has nothing to ask. */
    @GetMapping("/runs/{id}/question")
    ResponseEntity<Operator.Question> question(@PathVariable int id) {
        return lab.operatorOf(id)
                .map(operator -> operator.state().question())
                .map(ResponseEntity::ok)
                .orElseGet(() -> ResponseEntity.noContent().build());
    }

    /** The question together with the way back; 204 unless the run is an attended calibration under way. */
    @GetMapping("/runs/{id}/calibration")
    ResponseEntity<Operator.Prompt> calibration(@PathVariable int id) {
        return lab.operatorOf(id)
                .map(Operator::state)
                .map(ResponseEntity::ok)
                .orElseGet(() -> ResponseEntity.noContent().build());
    }

    @PostMapping("/runs/{id}/confirm")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void confirm(@PathVariable int id, @RequestParam int number, @RequestParam int x, @RequestParam int y) {
        operator(id).confirm(number, new Point(x, y));
    }

    @PostMapping("/runs/{id}/back")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void back(@PathVariable int id) {
        operator(id).back();
    }

    private Operator operator(int id) {
        return lab.operatorOf(id)
                .orElseThrow(() -> new Refusal("run " + id + " is not an attended calibration under way"));
    }
}
