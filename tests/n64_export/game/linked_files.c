/* Serves rom:/ from files that are linked into the program. DragonFS needs transfers that MAME does not emulate. */
#include <libdragon.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <system.h>

typedef struct linked_file {
    const char* name;
    const uint8_t *next, *end;
    const uint8_t* start;
} linked_file;

/* linked_files.mk writes this list, which ends with a null name. */
extern const linked_file linked_files[];

static void* open_file(char* name, int flags) {
    for (const linked_file* file = linked_files; file->name; ++file) {
        if (strcmp(file->name, name + (name[0] == '/')) == 0) return memcpy(malloc(sizeof *file), file, sizeof *file);
    }
    return NULL;
}

static int measure_file(void* handle, struct stat* status) {
    const linked_file* file = handle;
    *status = (struct stat){.st_mode = S_IFREG, .st_size = file->end - file->start};
    return 0;
}

static int seek_file(void* handle, int offset, int whence) {
    linked_file* file = handle;
    file->next = offset + (whence == SEEK_SET ? file->start : whence == SEEK_CUR ? file->next : file->end);
    return file->next - file->start;
}

static int read_file(void* handle, uint8_t* to, int size) {
    linked_file* file = handle;
    if (size > file->end - file->next) size = file->end - file->next;
    memcpy(to, file->next, size);
    file->next += size;
    return size;
}

static int close_file(void* handle) {
    free(handle);
    return 0;
}

int __wrap_dfs_init(uint32_t place) {
    static filesystem_t files = {
        .open = open_file, .fstat = measure_file, .lseek = seek_file, .read = read_file, .close = close_file};
    return attach_filesystem("rom:/", &files);
}
