// Windows cannot lock a folder, so this is a mutex that is named after the folder's identity on its disk.
#include <string>

#include <windows.h>

#include <tactus/os/folder_lock.hpp>

namespace tactus::os {

FolderLock::FolderLock(const std::filesystem::path& folder) {
    const HANDLE opened = CreateFileW(folder.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                      nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (opened == INVALID_HANDLE_VALUE) return;
    BY_HANDLE_FILE_INFORMATION identity{};
    const bool known = GetFileInformationByHandle(opened, &identity);
    CloseHandle(opened);
    if (!known) return;

    std::wstring name = L"tactus-folder";
    for (const DWORD part : {identity.dwVolumeSerialNumber, identity.nFileIndexHigh, identity.nFileIndexLow})
        name += L'-' + std::to_wstring(part);
    const HANDLE mutex = CreateMutexW(nullptr, FALSE, name.c_str());
    if (mutex) WaitForSingleObject(mutex, INFINITE);
    handle_ = reinterpret_cast<std::intptr_t>(mutex);
}

FolderLock::~FolderLock() {
    if (handle_ == 0) return;
    ReleaseMutex(reinterpret_cast<HANDLE>(handle_));
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

}  // namespace tactus::os
