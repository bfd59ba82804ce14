// Runs the threads of a threadgroup in turn, each up to its next barrier.

#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>

namespace harness {
enum { stack_size = 1 << 20 };
ucontext_t scheduler, contexts[1024];
char* stacks[1024];
bool is_done[1024];
unsigned current;

void run_threadgroup(unsigned count, void (*run_thread)()) {
    static void (*body)() = run_thread;
    for (unsigned i = 0; i < count; i++) {
        if (!stacks[i]) stacks[i] = static_cast<char*>(malloc(stack_size));
        getcontext(&contexts[i]);
        contexts[i].uc_stack = {stacks[i], 0, stack_size};
        contexts[i].uc_link = &scheduler;
        makecontext(&contexts[i], [] { body(); is_done[current] = true; }, 0);
        is_done[i] = false;
    }
    for (bool is_running = true; is_running;) {
        is_running = false;
        for (current = 0; current < count; current++) {
            if (!is_done[current]) swapcontext(&scheduler, &contexts[current]);
            is_running |= !is_done[current];
        }
    }
}

// A buffer from a file, with room to spare, since Metal leaves accesses past the end undefined.
struct Buffer {
    const char* path;
    char* bytes = static_cast<char*>(calloc(1 << 20, 1));
    size_t size = 0;
    explicit Buffer(const char* name) : path(name) { transfer("rb"); }
    ~Buffer() { transfer("wb"); }
    void transfer(const char* mode) {
        FILE* file = fopen(path, mode);
        size = mode[0] == 'r' ? fread(bytes, 1, 1 << 20, file) : fwrite(bytes, 1, size, file);
        fclose(file);
    }
};

// The table from which a shader reads the lengths of its buffers.
struct Lengths {
    unsigned long at_index[31] = {}, count = 0, pairs[256][2];
    void add(int index, const Buffer& buffer) {
        if (index >= 0) {
            at_index[index] = buffer.size;
            return;
        }
        unsigned long address = reinterpret_cast<unsigned long>(buffer.bytes), at = count++;
        for (; at > 0 && pairs[at - 1][0] > address; at--) pairs[at][0] = pairs[at - 1][0], pairs[at][1] = pairs[at - 1][1];
        pairs[at][0] = address, pairs[at][1] = buffer.size;
    }
} lengths;
}  // namespace harness

extern "C" void metal_wait_for_threadgroup() { swapcontext(&harness::contexts[harness::current], &harness::scheduler); }
