/* A qemu plugin that counts how often each translated block runs. At exit it logs one line for
 * each, "ADDRESS INSTRUCTIONS EXECUTIONS", which `-d plugin -D FILE` saves. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Debian packages no header for version 1 of qemu's interface. */
typedef uint64_t qemu_plugin_id_t;
struct qemu_plugin_tb;
enum qemu_plugin_op { QEMU_PLUGIN_INLINE_ADD_U64 };
typedef void translation_callback(qemu_plugin_id_t, struct qemu_plugin_tb *);
typedef void exit_callback(qemu_plugin_id_t, void *);

void qemu_plugin_outs(const char *text);
void qemu_plugin_register_atexit_cb(qemu_plugin_id_t id, exit_callback *callback, void *data);
void qemu_plugin_register_vcpu_tb_trans_cb(qemu_plugin_id_t id, translation_callback *callback);
void qemu_plugin_register_vcpu_tb_exec_inline(struct qemu_plugin_tb *block, enum qemu_plugin_op op,
                                              void *counter, uint64_t amount);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
uint64_t qemu_plugin_tb_vaddr(const struct qemu_plugin_tb *block);

const int qemu_plugin_version = 1;

struct tally {
  uint64_t address, executions;
  size_t instructions;
};

static void log_tally(const struct tally *tally) {
  char line[64];
  snprintf(line, sizeof line, "%" PRIu64 " %zu %" PRIu64 "\n", tally->address, tally->instructions,
           tally->executions);
  qemu_plugin_outs(line);
}

/* The translation callback takes no data, so the tallies have to be static. */
enum { MAX_BLOCKS = 1 << 20 };
static struct {
  struct tally items[MAX_BLOCKS];
  size_t count;
} tallies;

static void start_tally(qemu_plugin_id_t id, struct qemu_plugin_tb *block) {
  (void)id;
  if (tallies.count == MAX_BLOCKS) {
    fputs("count-blocks: too many blocks\n", stderr);
    abort();
  }
  struct tally *tally = &tallies.items[tallies.count++];
  tally->address = qemu_plugin_tb_vaddr(block);
  tally->instructions = qemu_plugin_tb_n_insns(block);
  qemu_plugin_register_vcpu_tb_exec_inline(block, QEMU_PLUGIN_INLINE_ADD_U64, &tally->executions,
                                           1);
}

static void log_tallies(qemu_plugin_id_t id, void *data) {
  (void)id, (void)data;
  for (size_t i = 0; i < tallies.count; i++)
    log_tally(&tallies.items[i]);
}

int qemu_plugin_install(qemu_plugin_id_t id, const void *info, int argc, char **argv) {
  (void)info, (void)argc, (void)argv;
  qemu_plugin_register_vcpu_tb_trans_cb(id, start_tally);
  qemu_plugin_register_atexit_cb(id, log_tallies, NULL);
  return 0;
}
