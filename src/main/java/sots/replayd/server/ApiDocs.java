package sots.replayd.server;

import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;

/** What {@code /v3/api-docs} cannot read from the controllers. */
@Configuration(proxyBeanMethods = false)
class ApiDocs {
    /** Every request with a body is a form, which springdoc would describe as JSON. */
    @Bean
    OperationCustomizer formsAreMultipart() {
        return (operation, method) -> {
            if (operation.getRequestBody() != null) {
                Content content = operation.getRequestBody().getContent();
                operation
                        .getRequestBody()
                        .content(new Content()
                                .addMediaType(
                                        MediaType.MULTIPART_FORM_DATA_VALUE,
                                        content.values().iterator().next()));
            }
            return operation;
        };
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
