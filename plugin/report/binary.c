#include "report/binary.h"

#include "support/sorted.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

struct reader {
  struct arena *arena;
  struct binary *binary;
  uint64_t members;
};

const char *binary_target(bool is_z, bool is_64_bit, bool is_big_endian) {
  static const char *const power[2][2] = {{"powerpcle", "powerpc"}, {"powerpc64le", "powerpc64"}};
  return !is_z ? power[is_64_bit][is_big_endian] : is_64_bit ? "s390x" : "s390";
}

static void add_stamp(struct reader *reader, const char *bytes, size_t size) {
  struct binary *binary = reader->binary;
  char *rest = arena_string(reader->arena, bytes, size);
  struct stamp stamp = {.version = strsep(&rest, " ")};
  stamp.description = rest ? strsep(&rest, " ") : "";
  stamp.digest = rest ? rest : "";
  for (const struct stamp *each = binary->stamps; each < binary->stamps + binary->stamp_count;
       each++)
    if (strcmp(each->version, stamp.version) == 0 && strcmp(each->digest, stamp.digest) == 0 &&
        strcmp(each->description, stamp.description) == 0)
      return;
  ARENA_APPEND(reader->arena, binary->stamps, binary->stamp_count) = stamp;
}

static const char *in_hexadecimal(struct arena *arena, const char *bytes, size_t size) {
  char *text = arena_alloc(arena, 2 * size + 1);
  for (size_t i = 0; i < size; i++)
    snprintf(text + 2 * i, 3, "%02x", (unsigned char)bytes[i]);
  return text;
}

/* A linker script may have put the stamp in any section of notes. */
static void read_notes(struct reader *reader, Elf_Data *data) {
  const char *bytes = data->d_buf;
  GElf_Nhdr note;
  for (size_t at = 0, name = 0, text = 0; (at = gelf_getnote(data, at, &note, &name, &text));) {
    const char *owner = arena_string(reader->arena, bytes + name, note.n_namesz);
    if (note.n_type == STAMP_NOTE_TYPE && strcmp(owner, STAMP_OWNER) == 0)
      add_stamp(reader, bytes + text, note.n_descsz);
    else if (note.n_type == NT_GNU_BUILD_ID && strcmp(owner, ELF_NOTE_GNU) == 0)
      reader->binary->build_id = in_hexadecimal(reader->arena, bytes + text, note.n_descsz);
  }
}

static void read_comments(struct reader *reader, const Elf_Data *data) {
  const size_t prefix = strlen(STAMP_UNIT_PREFIX);
  const char *text = arena_string(reader->arena, data->d_buf, data->d_size);
  for (const char *line = text; line < text + data->d_size; line += strlen(line) + 1)
    if (strncmp(line, STAMP_UNIT_PREFIX, prefix) == 0)
      ARENA_APPEND(reader->arena, reader->binary->units, reader->binary->unit_count) =
          line + prefix;
}

static void read_symbols(struct reader *reader, Elf *elf, Elf_Data *data, size_t names) {
  struct binary *binary = reader->binary;
  binary->has_symbols = true;
  const char *file = "";
  GElf_Sym symbol;
  for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
    const unsigned type = GELF_ST_TYPE(symbol.st_info);
    const char *name = elf_strptr(elf, names, symbol.st_name);
    if (type == STT_FILE && name)
      file = arena_string(reader->arena, name, strlen(name));
    if ((type == STT_FUNC || type == STT_GNU_IFUNC) && name && symbol.st_shndx != SHN_UNDEF &&
        symbol.st_size && symbol.st_size <= UINT_MAX)
      ARENA_APPEND(reader->arena, binary->functions, binary->function_count) =
          (struct binary_function){arena_string(reader->arena, name, strlen(name)),
                                   GELF_ST_BIND(symbol.st_info) == STB_LOCAL ? file : "",
                                   (int64_t)symbol.st_size, reader->members << 32 | symbol.st_shndx,
                                   symbol.st_value};
  }
}

static bool read_section(struct reader *reader, Elf *elf, Elf_Scn *section, size_t names) {
  GElf_Shdr header;
  if (!gelf_getshdr(section, &header))
    return false;
  const char *name = elf_strptr(elf, names, header.sh_name);
  const bool is_comment = header.sh_type == SHT_PROGBITS && name && strcmp(name, ".comment") == 0;
  const bool is_code = header.sh_type == SHT_PROGBITS && header.sh_flags & SHF_EXECINSTR;
  if (!header.sh_size ||
      !(is_comment || is_code || header.sh_type == SHT_NOTE || header.sh_type == SHT_SYMTAB))
    return true;
  Elf_Data *data = elf_getdata(section, NULL);
  if (!data)
    return false;
  if (is_code)
    reader->binary->code_bytes += (int64_t)data->d_size;
  else if (is_comment)
    read_comments(reader, data);
  else if (header.sh_type == SHT_NOTE)
    read_notes(reader, data);
  else
    read_symbols(reader, elf, data, header.sh_link);
  return true;
}

static const char *read_elf(struct reader *reader, Elf *elf) {
  GElf_Ehdr header;
  size_t names = 0;
  if (!gelf_getehdr(elf, &header))
    return elf_errmsg(-1);
  const bool is_z = header.e_machine == EM_S390;
  if (!is_z && header.e_machine != EM_PPC && header.e_machine != EM_PPC64)
    return NULL;
  reader->binary->target = binary_target(is_z, header.e_ident[EI_CLASS] == ELFCLASS64,
                                         header.e_ident[EI_DATA] == ELFDATA2MSB);
  reader->members++;
  if (header.e_shoff && !elf_nextscn(elf, NULL))
    return "the file is cut off";
  if (elf_getshdrstrndx(elf, &names) != 0)
    return elf_errmsg(-1);
  for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
    if (!read_section(reader, elf, section, names))
      return elf_errmsg(-1);
  return NULL;
}

static const char *read_any(struct reader *reader, int file, Elf *elf) {
  if (elf_kind(elf) == ELF_K_ELF)
    return read_elf(reader, elf);
  const char *problem = NULL;
  Elf_Cmd command = elf_kind(elf) == ELF_K_AR ? ELF_C_READ_MMAP : ELF_C_NULL;
  for (Elf *member; !problem && (member = elf_begin(file, command, elf)); elf_end(member)) {
    problem = elf_kind(member) == ELF_K_ELF ? read_elf(reader, member) : NULL;
    command = elf_next(member);
  }
  return problem;
}

static int by_symbol(const void *left, const void *right) {
  const struct binary_function *a = left, *b = right;
  const int order = strcmp(a->symbol, b->symbol);
  return order                      ? order
         : a->section != b->section ? (a->section > b->section) - (a->section < b->section)
                                    : (a->address > b->address) - (a->address < b->address);
}

const struct binary_function *binary_find(const struct binary *binary, const char *symbol) {
  const size_t index = FIRST_NAMED(binary->functions, binary->function_count, symbol, symbol);
  return index < binary->function_count ? &binary->functions[index] : NULL;
}

static void join_cold_parts(struct arena *arena, struct binary *binary) {
  const size_t count = binary->function_count;
  binary->function_count = 0;
  for (size_t i = 0; i < count; i++) {
    const struct binary_function part = binary->functions[i];
    const char *dot = strrchr(part.symbol, '.');
    const struct binary_function *whole =
        dot && strcmp(dot, ".cold") == 0
            ? binary_find(binary, arena_string(arena, part.symbol, (size_t)(dot - part.symbol)))
            : NULL;
    if (whole)
      binary->functions[whole - binary->functions].bytes += part.bytes;
    else
      binary->functions[binary->function_count++] = part;
  }
}

const char *binary_read(struct arena *arena, const char *path, struct binary *binary) {
  *binary = (struct binary){0};
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return strerror(errno);
  elf_version(EV_CURRENT);
  struct reader reader = {arena, binary, 0};
  Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
  const char *problem = elf ? read_any(&reader, file, elf) : elf_errmsg(-1);
  elf_end(elf);
  close(file);
  if (binary->functions) {
    qsort(binary->functions, binary->function_count, sizeof *binary->functions, by_symbol);
    join_cold_parts(arena, binary);
  }
  return problem;
}
