package sots.replayd.cli.client;

import java.lang.reflect.RecordComponent;
import java.util.List;

/** Puts a record of options into a form, with a field for each component. The server binds the same record by the same names. */
final class OptionFields {
    private OptionFields() {}

    static Form addTo(Form form, Record options) {
        try {
            for (RecordComponent component : options.getClass().getRecordComponents()) {
                Object value = component.getAccessor().invoke(options);
                if (value instanceof List<?> values) {
                    values.forEach(one -> form.field(component.getName(), one));
                } else {
                    form.field(component.getName(), value);
                }
            }
            return form;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
