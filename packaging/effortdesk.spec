# PyInstaller's recipe for the standalone application, as one folder. Run it with packaging/bundle.py.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))
from effortdesk import __version__

ICON = str(ROOT / "build" / "effortdesk.png")  # PyInstaller converts it for each platform

found = Analysis(
    [str(ROOT / "packaging" / "bundle_entry.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / name), f"effortdesk/_bundled/{name}") for name in ("data", "docs", "resources")],
    # Commands and public names are imported by name, where the analysis cannot follow.
    hiddenimports=collect_submodules("effortdesk"),
    excludes=["tkinter", "pytest", "hypothesis", "mypy", "matplotlib", "sklearn", "PIL", "pyqtgraph.opengl"],
)
code = PYZ(found.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


if sys.platform == "linux":
    programs = [program("effortdesk", console=True)]
else:
    # A windowed program has no standard output, so the command line is a second one beside it.
    programs = [program("effortdesk-cli", console=True), program("EffortDesk", console=False)]
folder = COLLECT(*programs, found.binaries, found.datas, name="effortdesk")

if sys.platform == "darwin":
    KIND = "app.effortdesk.workspace"
    BUNDLE(
        folder,
        name="EffortDesk.app",
        icon=ICON,
        bundle_identifier="app.effortdesk",
        version=__version__,
        info_plist={
            "CFBundleExecutable": "EffortDesk",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": "EffortDesk workspace", "CFBundleTypeRole": "Editor", "LSItemContentTypes": [KIND]}
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": KIND,
                    "UTTypeDescription": "EffortDesk workspace",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["effortdesk"]},
                }
            ],
        },
    )
