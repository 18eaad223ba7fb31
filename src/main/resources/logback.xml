<configuration>
  <!-- Standard output is for results. -->
  <appender name="err" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{yyyy-MM-dd HH:mm:ss} %-5level %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="sots.replayd" level="${replayd.log:-INFO}"/>
  <logger name="org.apache.sshd" level="ERROR"/>
  <!-- A failed start is told in one line by the command. -->
  <logger name="org.springframework.boot.diagnostics" level="OFF"/>
  <logger name="org.springframework.boot.SpringApplication" level="OFF"/>
  <logger name="org.springframework.boot.web.server" level="ERROR"/>
  <!-- Tomcat would quote a malformed request, which may hold the token. -->
  <logger name="org.apache.coyote" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="err"/>
  </root>
</configuration>
