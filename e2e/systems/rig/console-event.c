// console-event PROGRAM EVENT: gives a running program a console's event, and prints the code that it exits with.
//
// Wine 8 kills the programs of a console that is closed, and tells them nothing. This does what Windows does: it runs
// their handlers on a new thread and, after a close, a log-off or a shutdown, kills them once those return or 5 s pass.

#include <windows.h>
#include <stdio.h>
#include <stdlib.h>
#include <tlhelp32.h>

static HANDLE find(const char *program) {
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32 entry = {.dwSize = sizeof entry};
    for (BOOL more = Process32First(all, &entry); more; more = Process32Next(all, &entry)) {
        if (!strcmp(entry.szExeFile, program)) return OpenProcess(PROCESS_ALL_ACCESS, FALSE, entry.th32ProcessID);
    }
    return NULL;
}

int main(int count, char **args) {
    if (count != 3) return 2;
    ULONG_PTR event = strtoul(args[2], NULL, 10);
    HANDLE process = find(args[1]);
    // A system library is at the same address in every process.
    void *handlers = GetProcAddress(GetModuleHandleA("kernelbase"), "CtrlRoutine");
    HANDLE thread = process && handlers ? CreateRemoteThread(process, NULL, 0, handlers, (void *)event, 0, NULL) : NULL;
    if (!thread) {
        fprintf(stderr, "cannot reach %s: error %lu\n", args[1], GetLastError());
        return 1;
    }
    DWORD code = 0;
    if (event >= CTRL_CLOSE_EVENT) {
        WaitForSingleObject(thread, 5000);
        // It is 0 only if the program is exiting by itself, and well. Wine gives 1 if the handlers have returned.
        GetExitCodeThread(thread, &code);
    }
    if (code || WaitForSingleObject(process, 5000) != WAIT_OBJECT_0) TerminateProcess(process, STATUS_CONTROL_C_EXIT);
    WaitForSingleObject(process, 5000);
    if (!GetExitCodeProcess(process, &code)) return 1;
    printf("%lu", code);
    return 0;
}
