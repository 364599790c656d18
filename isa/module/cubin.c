#include "isa/module/cubin.h"

#include "base/text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SECTION_LIMIT = 1 << 30, SYMBOL_IS_MANAGED = 0x4, SYMBOL_IS_KERNEL = 0x10 };
// Up to CUDA 12, the header's flags begin with the architecture, and one of them stands for the 'a' of
// sm_90a. Later the architecture is their second byte, and .nv.compat has an attribute for the 'a'.
enum { LAST_OLD_ABI = 7, OLD_IS_SPECIFIC = 0x800, COMPAT_IS_SPECIFIC = 9 };
// The PTX's architecture is the flags' third byte, or later lies here in the note .note.nv.cuinfo.
enum { NOTE_SOURCE_AT = 26 };

#define TEXT_PREFIX ".text."

typedef struct {
    Arena *arena;
    Module *module;
    Error *error;
    int descriptor;
    Elf *elf;
    GElf_Ehdr header;
    size_t section_count, section_names, symbol_names;
    Elf_Data *symbols;
    int symbol_count;
    int *variables; // for each symbol, its place among the module's, or BY_NAME
} Cubin;

// One section, as the file has it.
typedef struct {
    GElf_Shdr header;
    const char *name;
    Elf_Data *data;
} ElfSection;

CodeFormat code_format(const char *path) {
    // A pipe is never looked into, as that would use up its start.
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    Elf64_Ehdr start = {0};
    if (!file)
        return FILE_TEXT;
    size_t size = fread(&start, 1, sizeof start, file);
    fclose(file);
    bool is_elf = memcmp(&start, ELFMAG, SELFMAG) == 0;
    if (is_elf && size == sizeof start && start.e_machine == EM_CUDA)
        return start.e_type == ET_REL ? FILE_RELOCATABLE_CUBIN : FILE_CUBIN;
    bool is_fat_binary = memcmp(&start, "\x50\xed\x55\xba", 4) == 0,
         is_archive = memcmp(&start, "!<arch>", 7) == 0;
    return is_elf || is_fat_binary || is_archive ? FILE_CONTAINER : FILE_TEXT;
}

static bool refuse(const Cubin *c, const char *part) {
    return BAD_INPUT(c->error, c->module->origin, "this cubin is damaged or cut short: cannot read %s", part);
}

static bool get_section(const Cubin *c, size_t index, ElfSection *section) {
    Elf_Scn *found = elf_getscn(c->elf, index);
    if (!found || !gelf_getshdr(found, &section->header))
        return refuse(c, "a section's header");
    section->name = elf_strptr(c->elf, c->section_names, section->header.sh_name);
    section->data = elf_getdata(found, NULL);
    if (!section->name || !text_is_utf8(section->name))
        return refuse(c, "a section's name");
    return (section->data && (!section->data->d_buf || section->data->d_size <= SECTION_LIMIT)) ||
           refuse(c, section->name);
}

static bool get_symbol(const Cubin *c, uint64_t index, GElf_Sym *symbol, const char **name) {
    bool is_there = index < (uint64_t)c->symbol_count && gelf_getsym(c->symbols, (int)index, symbol);
    *name = is_there ? elf_strptr(c->elf, c->symbol_names, symbol->st_name) : NULL;
    return (*name && text_is_utf8(*name)) || refuse(c, "a symbol");
}

static void start_libelf(void) {
    elf_version(EV_CURRENT);
}

static bool open_cubin(Cubin *c) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_libelf);
    c->descriptor = open(c->module->cubin, O_RDONLY | O_CLOEXEC);
    if (c->descriptor < 0)
        return BAD_INPUT(c->error, c->module->origin, "cannot open this: %s", strerror(errno));
    c->elf = elf_begin(c->descriptor, ELF_C_READ_MMAP, NULL);
    if (!c->elf || !gelf_getehdr(c->elf, &c->header) || elf_getshdrnum(c->elf, &c->section_count) != 0 ||
        elf_getshdrstrndx(c->elf, &c->section_names) != 0 || !c->section_count)
        return refuse(c, "its table of sections");
    for (size_t index = 1; index < c->section_count && !c->symbols; index++) {
        ElfSection section;
        if (!get_section(c, index, &section))
            return false;
        if (section.header.sh_type == SHT_SYMTAB) {
            c->symbols = section.data;
            c->symbol_names = section.header.sh_link;
            c->symbol_count = (int)(section.data->d_size / sizeof(Elf64_Sym));
        }
    }
    return true;
}

static bool with_cubin(Arena *arena, Module *module, bool (*read)(Cubin *), Error *error) {
    Cubin c = {.arena = arena, .module = module, .error = error};
    bool done = open_cubin(&c) && read(&c);
    elf_end(c.elf);
    if (c.descriptor >= 0)
        close(c.descriptor);
    return done;
}

// Copies the start of the attribute at `*at`, and moves past it. False at the section's end.
static bool next_attribute(const Elf_Data *data, size_t *at, uint8_t bytes[ATTRIBUTE_BYTES]) {
    if (!data->d_buf || *at + ATTRIBUTE_HEAD_BYTES > data->d_size)
        return false;
    const uint8_t *start = (const uint8_t *)data->d_buf + *at;
    size_t size =
        ATTRIBUTE_HEAD_BYTES + (start[0] == ATTRIBUTE_HAS_WORDS ? (size_t)(start[2] | start[3] << 8) : 0);
    memset(bytes, 0, ATTRIBUTE_BYTES);
    memcpy(bytes, start, MIN(MIN(size, data->d_size - *at), ATTRIBUTE_BYTES));
    *at += size;
    return true;
}

static bool read_target(const Cubin *c, Program *program) {
    bool is_old = c->header.e_ident[EI_ABIVERSION] <= LAST_OLD_ABI;
    program->architecture = (int)(c->header.e_flags >> (is_old ? 0 : 8) & UINT8_MAX);
    program->is_specific = is_old && c->header.e_flags & OLD_IS_SPECIFIC;
    c->module->source_architecture = is_old ? (int)(c->header.e_flags >> 16 & UINT8_MAX) : 0;
    for (size_t index = 1; index < c->section_count; index++) {
        ElfSection section;
        uint8_t bytes[ATTRIBUTE_BYTES];
        if (!get_section(c, index, &section))
            return false;
        if (strcmp(section.name, ".note.nv.cuinfo") == 0 && section.data->d_buf &&
            section.data->d_size > NOTE_SOURCE_AT)
            c->module->source_architecture = ((const uint8_t *)section.data->d_buf)[NOTE_SOURCE_AT];
        for (size_t at = 0;
             strcmp(section.name, ".nv.compat") == 0 && next_attribute(section.data, &at, bytes);)
            program->is_specific |= bytes[1] == COMPAT_IS_SPECIFIC && bytes[2];
    }
    return true;
}

// A function has a section of its name. Others lie inside their caller's, and count as part of it.
static bool list_functions(Cubin *c) {
    Program program = unstated_program("");
    if (!read_target(c, &program))
        return false;
    for (int index = 1; index < c->symbol_count; index++) {
        GElf_Sym symbol;
        ElfSection section;
        const char *name;
        if (!get_symbol(c, (uint64_t)index, &symbol, &name))
            return false;
        if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_shndx == SHN_UNDEF)
            continue;
        if (!get_section(c, symbol.st_shndx, &section))
            return false;
        if (!text_starts_with(section.name, TEXT_PREFIX) ||
            strcmp(section.name + strlen(TEXT_PREFIX), name) != 0)
            continue;
        if (!section.data->d_buf || section.data->d_size < INSTRUCTION_BYTES)
            return refuse(c, section.name);
        program.name = arena_printf(c->arena, "%s", name);
        Function *function = *APPEND(c->arena, c->module->functions) = NEW(c->arena, Function, 1);
        *function = (Function){.program = program,
                               .length = (int)(section.data->d_size / INSTRUCTION_BYTES),
                               .module = c->module,
                               .is_entry = symbol.st_other & SYMBOL_IS_KERNEL,
                               .is_static = GELF_ST_BIND(symbol.st_info) == STB_LOCAL,
                               .symbol = index};
    }
    return true;
}

bool cubin_list(Arena *arena, const char *path, Origin origin, Module **module, Error *error) {
    *module = NEW(arena, Module, 1);
    (*module)->cubin = path;
    (*module)->origin = origin;
    return with_cubin(arena, *module, list_functions, error);
}

// The module's sections stand in the file's order, less the empty first. NULL for a number that is none.
static Section *section_numbered(const Cubin *c, uint64_t index) {
    return index && index <= (uint64_t)c->module->sections.count ? c->module->sections.items[index - 1]
                                                                 : NULL;
}

static bool is_kept(const Section *section) {
    return section && (section_is_data(section) || text_starts_with(section->name, TEXT_PREFIX));
}

static void add_section(const Cubin *c, const ElfSection *from) {
    Section *section = *APPEND(c->arena, c->module->sections) = NEW(c->arena, Section, 1);
    section->name = arena_printf(c->arena, "%s", from->name);
    section->size = from->header.sh_size;
    if (is_kept(section) && from->data->d_buf) {
        section->bytes.count = section->bytes.capacity = (int)from->data->d_size;
        section->bytes.items =
            memcpy(NEW(c->arena, uint8_t, section->bytes.count), from->data->d_buf, from->data->d_size);
    }
}

static bool add_variables(Cubin *c) {
    c->variables = NEW(c->arena, int, c->symbol_count);
    for (int index = 0; index < c->symbol_count; index++) {
        GElf_Sym symbol;
        const char *name;
        if (!get_symbol(c, (uint64_t)index, &symbol, &name))
            return false;
        Section *section = section_numbered(c, symbol.st_shndx);
        c->variables[index] = BY_NAME;
        if (GELF_ST_TYPE(symbol.st_info) != STT_OBJECT || !section || !section_is_data(section))
            continue;
        if (symbol.st_value > section->size || symbol.st_size > section->size - symbol.st_value)
            return refuse(c, name);
        c->variables[index] = c->module->symbols.count;
        *APPEND(c->arena, c->module->symbols) = (Symbol){.name = arena_printf(c->arena, "%s", name),
                                                         .section = section,
                                                         .offset = symbol.st_value,
                                                         .size = symbol.st_size,
                                                         .is_managed = symbol.st_other & SYMBOL_IS_MANAGED};
    }
    return true;
}

// In a table without addends, each field holds its own.
static bool add_relocations(const Cubin *c, const ElfSection *table) {
    Section *section = section_numbered(c, table->header.sh_info);
    bool has_addends = table->header.sh_type == SHT_RELA;
    size_t count = table->data->d_size / (has_addends ? sizeof(Elf64_Rela) : sizeof(Elf64_Rel));
    for (int i = 0; is_kept(section) && i < (int)count; i++) {
        GElf_Rela entry = {0};
        GElf_Rel plain = {0};
        GElf_Sym symbol;
        const char *name;
        if (has_addends ? !gelf_getrela(table->data, i, &entry) : !gelf_getrel(table->data, i, &plain))
            return refuse(c, table->name);
        entry = has_addends ? entry : (GElf_Rela){plain.r_offset, plain.r_info, 0};
        if (!get_symbol(c, GELF_R_SYM(entry.r_info), &symbol, &name))
            return false;
        *APPEND(c->arena, section->relocations) =
            (Relocation){.offset = entry.r_offset,
                         .kind = relocation_kind_numbered(c->arena, (int)GELF_R_TYPE(entry.r_info)),
                         .symbol = arena_printf(c->arena, "%s", name),
                         .variable = c->variables[GELF_R_SYM(entry.r_info)],
                         .addend = entry.r_addend,
                         .origin = c->module->origin};
    }
    return true;
}

static bool add_attributes(const Cubin *c, const ElfSection *section) {
    const char *after = section->name + strlen(".nv.info");
    const char *function = *after ? arena_printf(c->arena, "%s", after + 1) : NULL;
    uint8_t bytes[ATTRIBUTE_BYTES];
    for (size_t at = 0; next_attribute(section->data, &at, bytes);) {
        Attribute attribute = attribute_numbered(c->arena, bytes[1]);
        attribute_read_values(&attribute, bytes);
        attribute.function = function;
        if (attribute_names_function(&attribute)) {
            uint32_t index;
            GElf_Sym symbol;
            const char *name;
            memcpy(&index, bytes + ATTRIBUTE_HEAD_BYTES, sizeof index);
            if (!get_symbol(c, index, &symbol, &name))
                return false;
            attribute.function = arena_printf(c->arena, "%s", name);
        }
        *APPEND(c->arena, c->module->attributes) = attribute;
    }
    return true;
}

static bool read_all(Cubin *c) {
    ElfSection section;
    for (size_t index = 1; index < c->section_count; index++) {
        if (!get_section(c, index, &section))
            return false;
        add_section(c, &section);
    }
    bool done = add_variables(c);
    for (size_t index = 1; done && index < c->section_count; index++) {
        done = get_section(c, index, &section);
        if (done && (section.header.sh_type == SHT_REL || section.header.sh_type == SHT_RELA))
            done = add_relocations(c, &section);
        else if (done && text_starts_with(section.name, ".nv.info"))
            done = add_attributes(c, &section);
    }
    return done;
}

bool cubin_read(Arena *arena, Module *module, Error *error) {
    if (!module->cubin || module->is_read)
        return true;
    module->is_read = true;
    return with_cubin(arena, module, read_all, error);
}
