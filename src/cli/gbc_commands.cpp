#include "cli/gbc_commands.h"

#include "base/error.h"
#include "cli/input_commands.h"
#include "cli/side_files.h"
#include "gbc/build.h"
#include "import/image_file.h"
#include "report/gbc_proof.h"

namespace lambent {
namespace {

std::shared_ptr<const Environment> load_environment(const Project& project, Outcome& outcome) {
    const auto &matcap = project.gbc.matcap, &sky = project.light.sky;
    if (matcap.empty() && sky.empty()) return nullptr;
    if (!matcap.empty() && !sky.empty()) throw UsageError("--matcap and --sky each give all the light", "choose one");
    const Image image = load_image(outcome.files_read.emplace_back(sky.empty() ? matcap : sky));
    return std::make_shared<Environment>(sky.empty() ? Environment::from_matcap(image) : Environment::from_sky(image));
}

}  // namespace

void build_gbc(const Project& project, const Request& request, Outcome& outcome) {
    const auto environment = load_environment(project, outcome);
    const Subject subject = load_subject(project, request, outcome);
    gbc::Rom rom;
    try {
        rom = gbc::build_rom(subject, project, environment, outcome.report, request.progress);
    } catch (const UsageError&) {
        throw;
    } catch (const Error& error) {
        throw Error(project.inputs[0].string() + ": " + error.what(), error.help());
    }
    if (wants_report_page(request)) outcome.proof = prove_gbc(rom, subject, project, environment, outcome.report);
    outcome.add(request.output, std::move(rom.bytes));
    if (const auto path = request.flag("symbols")) outcome.add(*path, to_bytes(rom.symbols));
}

}  // namespace lambent
