package sots.replayd.server;

import io.swagger.v3.core.util.PrimitiveType;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.FileSchema;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.web.multipart.MultipartFile;

/** What {@code /v3/api-docs} cannot read from the controllers. */
@Configuration(proxyBeanMethods = false)
class ApiDocs {
    static {
        SpringDocUtils.getConfig().addAnnotationsToIgnore(FormFields.class);
    }

    /** Describes the {@link FormFields} of a request as its multipart body. */
    @Bean
    OperationCustomizer formsAreMultipart() {
        return (operation, method) -> {
            List<RecordComponent> fields = FormBinder.fieldsOf(method.getMethod());
            Schema<?> form = new ObjectSchema();
            fields.forEach(field -> form.addProperty(field.getName(), schemaOf(field.getType())));
            Content content = new Content()
                    .addMediaType(
                            MediaType.MULTIPART_FORM_DATA_VALUE,
                            new io.swagger.v3.oas.models.media.MediaType().schema(form));
            return fields.isEmpty() ? operation : operation.requestBody(new RequestBody().content(content));
        };
    }

    private static Schema<?> schemaOf(Class<?> type) {
        if (type == List.class) {
            return new ArraySchema().items(new StringSchema());
        }
        return type == MultipartFile.class ? new FileSchema() : PrimitiveType.createProperty(type);
    }

    @Bean
    OpenAPI openApi() {
        return new OpenAPI()
                .info(new Info().title("replayd").version("1"))
                .components(new Components()
                        .addSecuritySchemes(
                                "token",
                                new SecurityScheme()
                                        .type(SecurityScheme.Type.HTTP)
                                        .scheme("bearer")))
                .addSecurityItem(new SecurityRequirement().addList("token"));
    }
}
