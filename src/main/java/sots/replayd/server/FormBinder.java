package sots.replayd.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Executable;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.core.MethodParameter;
import org.springframework.core.convert.ConversionException;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.util.ClassUtils;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.multipart.MultipartHttpServletRequest;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import sots.replayd.store.Refusal;

/**
 * Fills the {@link FormFields} of a request. Spring's own binding would split a hook's name at its commas, and pass
 * over an unknown field: a DLL under a mistyped name would then verify the chain's own build instead.
 */
class FormBinder implements HandlerMethodArgumentResolver, WebMvcConfigurer {
    /** All the fields that a controller's method takes. */
    static List<RecordComponent> fieldsOf(Executable method) {
        return Stream.of(method.getParameters())
                .filter(parameter -> parameter.isAnnotationPresent(FormFields.class))
                .flatMap(parameter -> Stream.of(parameter.getType().getRecordComponents()))
                .toList();
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.hasParameterAnnotation(FormFields.class);
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer model,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders) {
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        Map<String, MultipartFile> files =
                request instanceof MultipartHttpServletRequest multipart ? multipart.getFileMap() : Map.of();
        refuseUnknown(fieldsOf(parameter.getExecutable()), request, files.keySet());
        Class<?> type = parameter.getParameterType();
        Object[] values = Stream.of(type.getRecordComponents())
                .map(field -> value(field, request, files.get(field.getName())))
                .toArray();
        // A null for a boolean is taken as false.
        return BeanUtils.instantiateClass(BeanUtils.getResolvableConstructor(type), values);
    }

    private static void refuseUnknown(List<RecordComponent> fields, HttpServletRequest request, Set<String> files) {
        Set<String> given = new TreeSet<>(request.getParameterMap().keySet());
        given.addAll(files);
        if (!(request instanceof MultipartHttpServletRequest)
                && request.getContentLengthLong() > 0
                && given.isEmpty()) {
            throw new Refusal("send the fields as multipart/form-data, as curl's -F does");
        }
        List<String> known = fields.stream().map(RecordComponent::getName).toList();
        given.removeAll(known);
        if (!given.isEmpty()) {
            throw new Refusal("unknown field " + given + "; the fields are " + known);
        }
    }

    private static @Nullable Object value(
            RecordComponent field, HttpServletRequest request, @Nullable MultipartFile file) {
        String name = field.getName();
        List<String> texts = List.of(requireNonNullElse(request.getParameterValues(name), new String[0]));
        if (field.getType() == MultipartFile.class) {
            if (!texts.isEmpty()) {
                throw new Refusal(notAValue(texts, name) + "; curl sends a file with -F name=@FILE");
            }
            return file;
        }
        if (file != null) {
            throw new Refusal(name + " takes text, and not a file");
        }
        if (field.getType() == List.class) {
            return texts;
        }
        if (texts.size() > 1) {
            throw new Refusal(name + " is given more than once");
        }
        try {
            return texts.isEmpty()
                    ? null
                    : DefaultConversionService.getSharedInstance()
                            .convert(texts.getFirst(), ClassUtils.resolvePrimitiveIfNecessary(field.getType()));
        } catch (ConversionException e) {
            throw new Refusal(notAValue(texts, name), e);
        }
    }

    private static String notAValue(List<String> texts, String name) {
        return "\"" + texts.getFirst() + "\" is not a value for " + name;
    }
}
