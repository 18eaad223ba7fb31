package sots.replayd.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Verdict;
import sots.replayd.store.Printable;

/** A run as JUnit XML: a case for each turn, and one for the verdict, which is an error while there is none. */
public final class JUnitXml {
    private JUnitXml() {}

    private record Case(String suite, String name, @Nullable String element, String message, List<String> lines) {}

    public static boolean isOurs(String xml) {
        return xml.contains("<testsuite name=\"replayd");
    }

    public static String noVerdict(String why) {
        return text("replayd", List.of(new Case("replayd", "verdict", "error", why, List.of())));
    }

    public static String of(RunView run) {
        if (run.verdict() == null) {
            return noVerdict("run " + run.id() + " has not ended");
        }
        List<Case> cases = new ArrayList<>();
        run.chains().forEach(chain -> cases.addAll(cases(chain)));
        cases.addAll(cases(run));
        return text(suiteOf(run), cases);
    }

    private static String text(String suite, List<Case> cases) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", suite);
            xml.writeAttribute("tests", String.valueOf(cases.size()));
            for (List<String> count : List.of(
                    List.of("failures", "failure"), List.of("errors", "error"), List.of("skipped", "skipped"))) {
                xml.writeAttribute(
                        count.getFirst(),
                        String.valueOf(cases.stream()
                                .filter(one -> count.get(1).equals(one.element()))
                                .count()));
            }
            for (Case one : cases) {
                xml.writeCharacters("\n");
                xml.writeStartElement("testcase");
                xml.writeAttribute("classname", one.suite());
                xml.writeAttribute("name", one.name());
                if (one.element() != null) {
                    xml.writeStartElement(one.element());
                    xml.writeAttribute("message", Printable.line(one.message()));
                    xml.writeCharacters(
                            one.lines().stream().map(Printable::line).collect(Collectors.joining("\n")));
                    xml.writeEndElement();
                } else if (one.name().equals("verdict")) {
                    xml.writeStartElement("system-out");
                    xml.writeCharacters(Stream.concat(Stream.of(one.message()), one.lines().stream())
                            .map(Printable::line)
                            .collect(Collectors.joining("\n")));
                    xml.writeEndElement();
                }
                xml.writeEndElement();
            }
            xml.writeEndDocument();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private static String suiteOf(RunView run) {
        return Printable.line("replayd." + requireNonNullElse(run.chain(), run.kind()));
    }

    /** A suite's turns are cases of its chains, and a bisect or a sweep plays one turn, so those have only their verdict. */
    private static List<Case> cases(RunView run) {
        Set<Integer> matched = run.turns().stream().map(RunView.Turn::turn).collect(Collectors.toSet());
        Map<Integer, DivergenceView> failed =
                run.divergences().stream().collect(Collectors.toMap(DivergenceView::turn, found -> found));
        Verdict verdict = requireNonNull(run.verdict());
        String element = verdict.passes() ? null : verdict.blamesTheBuild() ? "failure" : "error";
        String message = verdict + ": " + run.reason();
        List<Case> cases = new ArrayList<>();
        for (int turn = run.firstTurn();
                run.kind().matches("verify|record") && turn < run.firstTurn() + run.turnsTotal();
                turn++) {
            DivergenceView found = failed.get(turn);
            cases.add(
                    found == null
                            ? new Case(
                                    suiteOf(run),
                                    "turn " + turn,
                                    matched.contains(turn) ? null : "skipped",
                                    "not counted",
                                    List.of())
                            : new Case(
                                    suiteOf(run),
                                    "turn " + turn,
                                    element,
                                    found.confirmed() ? message : "failed, and was played only once",
                                    found.differences().stream()
                                            .map(LeafView::lineWithInput)
                                            .toList()));
        }
        List<String> audit = run.accepted() == null ? List.of() : run.accepted().lines();
        cases.add(new Case(
                suiteOf(run),
                "verdict",
                element,
                message,
                Stream.concat(run.notes().stream(), audit.stream()).toList()));
        return cases;
    }
}
