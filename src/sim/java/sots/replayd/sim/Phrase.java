package sots.replayd.sim;

/** What Windows's tools print, in English and in Russian. */
enum Phrase {
    RUN_IGNORED("INFO: scheduled task \"%s\" is currently running.", "СВЕДЕНИЯ: задача \"%s\" уже выполняется."),
    RUN_ATTEMPTED(
            "SUCCESS: Attempted to run the scheduled task \"%s\".",
            "УСПЕХ. Попытка выполнить запланированную задачу \"%s\"."),
    TASK_ENDED(
            "SUCCESS: The scheduled task \"%s\" has been terminated successfully.",
            "УСПЕХ. Запланированная задача \"%s\" успешно завершена."),
    NO_SUCH_TASK("ERROR: The system cannot find the file specified.", "ОШИБКА: Не удается найти указанный файл."),
    BAD_SYNTAX("ERROR: Invalid syntax.", "ОШИБКА: Синтаксическая ошибка."),
    RUNNING("Running", "Выполняется"),
    READY("Ready", "Готово"),
    NOT_APPLICABLE("N/A", "Н/Д"),
    MEMORY("120,000 K", "120\u00a0000 КБ"),
    NO_MATCH(
            "INFO: No tasks are running which match the specified criteria.",
            "Информация: Задачи, отвечающие заданным критериям, отсутствуют."),
    KILLED("SUCCESS: The process with PID %s has been terminated.", "Успешно: Процесс с идентификатором %s завершен."),
    NO_SUCH_PROCESS("ERROR: The process \"%s\" not found.", "Ошибка: Не удается найти процесс \"%s\"."),
    KILL_DENIED(
            "ERROR: The process \"%s\" could not be terminated. Reason: Access is denied.",
            "Ошибка: Не удается завершить процесс \"%s\". Причина: Отказано в доступе."),
    CMD_UNKNOWN(
            "'%s' is not recognized as an internal or external command,\r\noperable program or batch file.",
            "\"%s\" не является внутренней или внешней\r\nкомандой, исполняемой программой или пакетным файлом."),
    POWERSHELL_UNKNOWN(
            "%s : The term '%s' is not recognized as the name of a cmdlet, function, script file, or operable program.",
            "%s : Имя \"%s\" не распознано как имя командлета, функции, файла сценария или выполняемой программы.");

    private final String english;
    private final String russian;

    Phrase(String english, String russian) {
        this.english = english;
        this.russian = russian;
    }

    String in(SimSettings settings) {
        return settings.has(Quirk.RUSSIAN) ? russian : english;
    }

    String in(SimSettings settings, String subject) {
        return in(settings).replace("%s", subject);
    }
}
