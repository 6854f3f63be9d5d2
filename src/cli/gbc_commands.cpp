#include "cli/gbc_commands.h"

#include "base/error.h"
#include "cli/load_input.h"
#include "cli/side_files.h"
#include "gbc/build.h"
#include "gbc/export/export.h"
#include "import/image_file.h"
#include "import/model_file.h"
#include "report/gbc_proof.h"

namespace lambent {
namespace {

std::shared_ptr<const Environment> load_environment(const Project& project, Outcome& outcome) {
    const auto &matcap = project.gbc.matcap, &sky = project.light.sky;
    if (matcap.empty() && sky.empty()) return nullptr;
    if (!matcap.empty() && !sky.empty()) throw UsageError("--matcap and --sky each give all the light", "choose one");
    const Image image = load_image(outcome.files_read.emplace_back(sky.empty() ? matcap : sky));
    return std::make_shared<Environment>(sky.empty() ? Environment::from_matcap(image)
                                                     : Environment::from_sky(image, sky.string()));
}

}  // namespace

void build_gbc(const Project& project, const Request& request, Outcome& outcome) {
    const auto environment = load_environment(project, outcome);
    const Subject subject = load_subject(project, request, outcome);
    gbc::Rom rom = naming_the_input(
        project, [&] { return gbc::build_rom(subject, project, environment, outcome.report, request.progress); });
    if (wants_report_page(request)) outcome.proof = prove_gbc(rom, outcome.report);
    outcome.add(request.output, std::move(rom.bytes));
    if (const auto path = request.flag("symbols")) outcome.add(*path, to_bytes(rom.symbols));
}

Artifacts export_gbc(Project project, const std::string& symbol, std::string_view tools, const Request& request,
                     std::vector<Claim>& claims, Outcome& outcome) {
    // A game has other things to show.
    if (!project.input.size && is_model_file(project.inputs[0]) && project.gbc.layer != Layer::map)
        project.input.size = project.gbc.layer == Layer::sprites ? Size{32, 32} : Size{64, 64};
    const auto environment = load_environment(project, outcome);
    const Subject subject = load_subject(project, request, outcome);
    return naming_the_input(project, [&] {
        const bool gbdk = tools == "gbdk";
        const gbc::GuestProgram guest(subject, project, environment, symbol,
                                      gbdk ? gbc::Toolchain::gbdk : gbc::Toolchain::rgbds, request.progress);
        gbc::report_export(guest, outcome.report);
        if (wants_report_page(request)) {
            const gbc::BuiltEngine& engine = guest.engine;
            outcome.proof = prove_gbc({.zenith = engine.code.zenith,
                                       .lcd = guest.job.lcd(),
                                       .predict = engine.predict,
                                       .exact = engine.exact},
                                      outcome.report);
        }
        claims = gbc::claims_of(guest);
        return gbdk ? gbc::gbdk_files(guest) : gbc::rgbds_files(guest);
    });
}

}  // namespace lambent
