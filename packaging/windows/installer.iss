; Inno Setup 6 recipe. packaging/bundle.py passes Version and Folder.

[Setup]
AppId=EffortDesk
AppName=EffortDesk
AppVersion={#Version}
DefaultDirName={autopf}\EffortDesk
DisableProgramGroupPage=yes
; Managers often have no administrator rights.
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
UninstallDisplayIcon={app}\EffortDesk.exe
WizardStyle=modern

[InstallDelete]
; An upgrade must not mix in the libraries of the version before.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Folder}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\EffortDesk"; Filename: "{app}\EffortDesk.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.effortdesk"; ValueType: string; ValueData: "EffortDesk.Workspace"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\EffortDesk.Workspace"; ValueType: string; ValueData: "EffortDesk workspace"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\EffortDesk.Workspace\DefaultIcon"; ValueType: string; ValueData: "{app}\EffortDesk.exe,0"
Root: HKA; Subkey: "Software\Classes\EffortDesk.Workspace\shell\open\command"; ValueType: string; ValueData: """{app}\EffortDesk.exe"" ""%1"""

[Run]
Filename: "{app}\EffortDesk.exe"; Description: "Start EffortDesk"; Flags: nowait postinstall skipifsilent
