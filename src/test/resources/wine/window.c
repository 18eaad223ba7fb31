/*
 * A stand-in for the game, or for a window in its way: window.exe NAME LEFT TOP WIDTH HEIGHT
 *
 * Ten times a second it takes its messages, polls the mouse, and obeys the word in NAME.order, if there is one.
 * Each line of NAME.log is "EVENT MILLISECONDS X Y". A message has the time at which it was sent, not taken.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { FRAME_MILLISECONDS = 100 };

static FILE *events;
static BOOL stuck;

static void note(const char *event, DWORD time, POINT at) {
    fprintf(events, "%s %lu %ld %ld\n", event, time, at.x, at.y);
    fflush(events);
}

static void note_now(const char *event) {
    POINT at = {0, 0};
    GetCursorPos(&at);
    note(event, GetTickCount(), at);
}

static void note_mouse(const char *event, HWND window, LPARAM position) {
    POINT at = {(short)LOWORD(position), (short)HIWORD(position)};
    ClientToScreen(window, &at);
    note(event, GetMessageTime(), at);
}

static LRESULT CALLBACK handle(HWND window, UINT message, WPARAM w, LPARAM l) {
    switch (message) {
    case WM_MOUSEMOVE: note_mouse("move", window, l); break;
    case WM_LBUTTONDOWN: note_mouse("press", window, l); break;
    case WM_LBUTTONUP: note_mouse("release", window, l); break;
    case WM_KEYDOWN:
    case WM_KEYUP:
    case WM_SYSKEYDOWN:
    case WM_SYSKEYUP:
        if (w == VK_MENU) note_now("alt");
        break;
    case WM_SYSCOMMAND:
        if ((w & 0xFFF0) != SC_KEYMENU) break;
        /* Noted and not opened, since an open menu would stop the frames. */
        note_now("menu");
        return 0;
    case WM_QUERYOPEN: return !stuck;
    }
    return DefWindowProcA(window, message, w, l);
}

/* Sees every key of the desktop, even one that no window gets because the focus is changing hands. */
static LRESULT CALLBACK watch_keys(int code, WPARAM w, LPARAM l) {
    note_now("key");
    return CallNextHookEx(NULL, code, w, l);
}

static void take_messages(void) {
    MSG message;
    while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE)) DispatchMessageA(&message);
}

/* Any other word only asks for the window's state. The file goes last, to say that the log is up to date. */
static void obey(HWND window, const char *path) {
    char order[32] = "";
    FILE *file = fopen(path, "r");
    if (!file) return;
    fgets(order, sizeof order, file);
    fclose(file);
    take_messages();
    if (!strcmp(order, "minimise")) ShowWindow(window, SW_MINIMIZE);
    if (!strcmp(order, "stick")) stuck = TRUE;
    if (!strcmp(order, "focus")) SetForegroundWindow(window);
    if (!strcmp(order, "topmost")) SetWindowPos(window, HWND_TOPMOST, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE);
    if (!strcmp(order, "quit")) DestroyWindow(window);
    take_messages();
    note_now(IsIconic(window) ? "minimised" : GetForegroundWindow() == window ? "foreground" : "background");
    remove(path);
}

int main(int count, char **words) {
    if (count != 6) return 2;
    char log_path[MAX_PATH], order_path[MAX_PATH];
    snprintf(log_path, sizeof log_path, "%s.log", words[1]);
    snprintf(order_path, sizeof order_path, "%s.order", words[1]);
    events = fopen(log_path, "wb");
    WNDCLASSA class = {.lpfnWndProc = handle, .lpszClassName = "stand-in"};
    if (!events || !RegisterClassA(&class)) return 1;
    if (!SetWindowsHookExA(WH_KEYBOARD_LL, watch_keys, GetModuleHandleA(NULL), 0)) return 1;
    HWND window = CreateWindowA(class.lpszClassName, words[1], WS_POPUP | WS_SYSMENU | WS_VISIBLE, atoi(words[2]),
                                atoi(words[3]), atoi(words[4]), atoi(words[5]), NULL, NULL, NULL, NULL);
    while (IsWindow(window)) {
        take_messages();
        note_now(GetAsyncKeyState(VK_LBUTTON) < 0 ? "frame-down" : "frame-up");
        obey(window, order_path);
        Sleep(FRAME_MILLISECONDS);
    }
    return 0;
}
